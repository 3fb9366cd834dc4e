package dev.roomyx.debate.format;

import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.PitchThread;
import dev.roomyx.debate.PreparedTurn;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.debate.answer.DraftTracker;
import dev.roomyx.debate.prompt.PromptTemplates;
import dev.roomyx.debate.prompt.QuotedMessage;
import dev.roomyx.debate.prompt.QuotedMessage.Importance;
import dev.roomyx.debate.prompt.TurnPrompt;
import dev.roomyx.debate.reply.MessageRules;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Threshold;
import dev.roomyx.text.Numbers;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Standing;
import dev.roomyx.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the prompts of a {@link MergeFormat}. None of them says who wrote a draft or a check.
 *
 * <p>The seats take turns to check the drafts as the one who must carry the answer out, as a sceptic, and as the user's
 * advocate.
 */
final class MergePrompts {
    /** The manners in which the seats check, which they take in turn. */
    private static final List<String> MANNERS = List.of("builder", "sceptic", "advocate");

    private final DebateState debate;
    private final Verdict verdict;
    private final MessageQuoter quoter;
    private final TurnComposer composer;
    private final Threshold bar;

    MergePrompts(DebateState debate, LogSnapshot log) {
        this.debate = debate;
        this.verdict = debate.verdict();
        this.quoter = new MessageQuoter(debate, log);
        this.composer = new TurnComposer(debate, verdict, quoter);
        this.bar = debate.room().goal().threshold();
    }

    PreparedTurn prepare(TurnRequest request) {
        return switch (request.phase()) {
            case "pitch" -> draft(request);
            case "score" -> judgement(request, "check", order -> MessageRules.forScores(order, bar));
            case "vote" -> judgement(request, "compare", order -> MessageRules.forScoresAndVotes(order, bar));
            default -> merge(request);
        };
    }

    /** The seat sees the question, and of other drafts only those that the owner has vetoed. */
    private PreparedTurn draft(TurnRequest request) {
        List<QuotedMessage> shown = standingMessages();
        verdict.candidates().stream()
                .filter(candidate -> candidate.status() == Standing.VETOED)
                .forEach(vetoed -> shown.add(unsigned(vetoed.seq(), Importance.SUPPORTING, null)));
        return turn(request, List.of(), shown, PromptTemplates.fill("draft", Map.of()), MessageRules.forDraft());
    }

    private PreparedTurn judgement(TurnRequest request, String template, Function<List<Long>, MessageRules> rules) {
        List<Long> order = composer.shuffledSubjects(request);
        List<QuotedMessage> shown = standingMessages();
        order.forEach(seq -> shown.add(unsigned(seq, Importance.ESSENTIAL, seq)));
        String manner = MANNERS.get(debate.room().roster().ids().indexOf(request.seat()) % MANNERS.size());
        Map<String, String> values = Map.of(
                "manner",
                PromptTemplates.text("manner-" + manner).strip(),
                "scale",
                bar.scale(),
                "pass",
                Numbers.plain(bar.passAtOrAbove()),
                "fail",
                Numbers.plain(bar.failBelow()));
        return turn(request, order, shown, PromptTemplates.fill(template, values), rules.apply(order));
    }

    /** A first merge sees all the drafts with their checks. One that mends sees the two texts of the vote with their ballots. */
    private PreparedTurn merge(TurnRequest request) {
        long base = request.subjects().get(0);
        DraftTracker.Entry earlier = debate.answers().drafts().currentMerge();
        List<QuotedMessage> shown = standingMessages();
        for (Candidate candidate : verdict.ranked()) {
            long seq = candidate.seq();
            if (candidate.status() == Standing.VETOED) {
                shown.add(unsigned(seq, Importance.BACKGROUND, null));
            } else if (earlier == null
                    ? candidate.status().isLive()
                    : seq == earlier.seq() || Objects.equals(seq, earlier.base())) {
                shown.add(unsigned(seq, seq == base ? Importance.ESSENTIAL : Importance.SUPPORTING, null));
                PitchThread thread = debate.threadOf(seq);
                Stream.concat(
                                thread.discussion().stream(),
                                thread.ballots().stream().filter(ballot -> ballot > debate.rulesChangedAt()))
                        .forEach(check -> shown.add(unsigned(check, Importance.SUPPORTING, null)));
            }
        }
        if (earlier != null) {
            earlier.points().forEach(point -> shown.add(unsigned(point, Importance.BACKGROUND, null)));
        }
        List<Long> citable = shown.stream()
                .map(quoted -> quoted.message().seq())
                .distinct()
                .sorted()
                .toList();
        boolean mayAsk = debate.answers().openQuestions().isEmpty()
                && debate.ownerRemarks().isEmpty();
        MessageRules rules = MessageRules.forMerge(base, citable, debate.lastSeq());
        String instruction =
                PromptTemplates.fill("merge", Map.of("base", base, "mending", earlier != null, "mayAsk", mayAsk));
        return turn(
                request, request.subjects(), shown, instruction, mayAsk ? rules.withAsides(List.of(), true) : rules);
    }

    /** The owner's commands, and what was said outside the threads, such as the seats' replies to the owner. */
    private List<QuotedMessage> standingMessages() {
        List<QuotedMessage> shown = new ArrayList<>(quoter.ownerCommands());
        shown.removeIf(command -> command.message().is(Kind.ADD_PARTICIPANT));
        debate.background().forEach(seq -> shown.add(unsigned(seq, Importance.BACKGROUND, null)));
        return shown;
    }

    private QuotedMessage unsigned(long seq, Importance importance, @Nullable Long subject) {
        Message message = quoter.message(seq);
        return new QuotedMessage(
                message, message.from().equals(Roster.OWNER) ? Roster.OWNER : null, importance, subject);
    }

    private PreparedTurn turn(
            TurnRequest request,
            List<Long> subjects,
            List<QuotedMessage> shown,
            String instruction,
            MessageRules rules) {
        TurnPrompt prompt = new TurnPrompt(
                request.seat(),
                request.phase(),
                request.round(),
                subjects,
                PromptTemplates.question(debate.room()),
                "",
                shown,
                instruction);
        return new PreparedTurn(request, debate.lastSeq(), prompt, rules);
    }
}
