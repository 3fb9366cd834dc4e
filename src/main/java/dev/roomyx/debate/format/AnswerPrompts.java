package dev.roomyx.debate.format;

import static java.util.Objects.requireNonNull;

import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.PreparedTurn;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.debate.answer.AnswerChoice;
import dev.roomyx.debate.answer.AnswerOutcome;
import dev.roomyx.debate.answer.Proposal;
import dev.roomyx.debate.prompt.QuotedMessage;
import dev.roomyx.debate.prompt.QuotedMessage.Importance;
import dev.roomyx.debate.reply.MessageRules;
import dev.roomyx.log.Act;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Standing;
import dev.roomyx.verdict.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Writes the prompts of the turns that are about the room's answer as it stands: a reply to the owner, and the brief. */
final class AnswerPrompts {
    private static final int RIVALS_SHOWN = 4;

    private final DebateState debate;
    private final LogSnapshot log;
    private final AnswerChoice choice;
    private final MessageQuoter quoter;
    private final TurnComposer composer;
    private final List<Candidate> rivals;

    AnswerPrompts(DebateState debate, LogSnapshot log) {
        Verdict verdict = debate.verdict();
        this.debate = debate;
        this.log = log;
        this.choice = debate.choice();
        this.quoter = new MessageQuoter(debate, log);
        this.composer = new TurnComposer(debate, verdict, quoter);
        this.rivals = verdict.ranked().stream()
                .filter(candidate -> !candidate.equals(choice.candidate()) && candidate.status() != Standing.SUPERSEDED)
                .limit(RIVALS_SHOWN)
                .toList();
    }

    /** The seat sees the answer as the owner has read it, the rivals, and then what the owner has said. */
    PreparedTurn reply(TurnRequest request) {
        List<QuotedMessage> shown = new ArrayList<>();
        Candidate candidate = choice.candidate();
        if (candidate != null) {
            shown.addAll(answerWithFeedback(candidate));
            debate.answers()
                    .currentBriefOn(candidate)
                    .forEach(point -> shown.add(quoter.quote(point, Importance.SUPPORTING, null)));
        }
        rivals.forEach(rival -> shown.add(quoter.quote(rival.seq(), Importance.SUPPORTING, null)));
        for (long remark : request.subjects()) {
            Long target = quoter.message(remark).inReplyTo();
            if (target != null
                    && log.find(target) != null
                    && shown.stream().noneMatch(quoted -> quoted.message().seq() == target)) {
                shown.add(quoter.quote(target, Importance.ESSENTIAL, remark));
            }
            shown.add(quoter.quote(remark, Importance.BINDING, remark));
        }
        return composer.talking(request, shown, values(request), MessageRules.forAnswers(request.subjects()));
    }

    /** The writer sees what was said of the rivals too, since a finding against one may hold for the answer as well. */
    PreparedTurn brief(TurnRequest request) {
        Candidate candidate = requireNonNull(choice.candidate());
        List<QuotedMessage> shown = new ArrayList<>(answerWithFeedback(candidate));
        for (Candidate rival : rivals) {
            quoter.pitchWithFeedback(rival.seq()).forEach(quoted -> shown.add(quoted.as(Importance.SUPPORTING)));
        }
        List<Long> citable = Stream.of(quoter.ownerCommands(), quoter.background(), shown)
                .flatMap(List::stream)
                .map(quoted -> quoted.message().seq())
                .distinct()
                .sorted()
                .toList();
        List<Message> defence = debate.threadOf(candidate.seq()).discussion().stream()
                .map(quoter::message)
                .filter(message -> message.is(Kind.ANSWER) && !Objects.equals(message.inReplyTo(), candidate.seq()))
                .toList();
        boolean hasConcession = defence.stream().anyMatch(message -> message.does(Act.CONCEDE));
        MessageRules rules = defence.isEmpty()
                ? MessageRules.forBrief(candidate.seq(), citable, debate.lastSeq())
                : MessageRules.forAmendingBrief(candidate.seq(), citable, debate.lastSeq(), hasConcession);
        Map<String, Object> values = new HashMap<>(values(request));
        values.put("wasDefended", !defence.isEmpty());
        return composer.signed(request, shown, values, rules);
    }

    /** The candidate, after the earlier versions that it leans on. */
    private List<QuotedMessage> answerWithFeedback(Candidate candidate) {
        List<QuotedMessage> shown = new ArrayList<>();
        quoter.pitchWithFeedback(candidate.seq()).forEach(quoted -> shown.add(quoted.as(quoted.importance())));
        Proposal.of(candidate.seq(), log).versions().stream()
                .skip(1)
                .forEach(earlier -> shown.add(0, quoter.quote(earlier.seq(), Importance.ESSENTIAL, null)));
        Message amendment = log.find(debate.answers().amendmentOf(candidate));
        if (amendment != null) {
            shown.add(quoter.quote(amendment.seq(), Importance.ESSENTIAL, null));
        }
        return shown;
    }

    private Map<String, ?> values(TurnRequest request) {
        Candidate candidate = choice.candidate();
        List<Candidate> all =
                Stream.concat(Stream.ofNullable(candidate), rivals.stream()).toList();
        return Map.of(
                "standings", TurnComposer.standings(all, request.seat()),
                "answer", candidate == null ? "" : Long.toString(candidate.seq()),
                "outcome",
                        choice.outcome() == AnswerOutcome.CHOSEN
                                ? "chosen by the owner"
                                : choice.outcome().word());
    }
}
