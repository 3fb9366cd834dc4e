package dev.roomyx.debate.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.PreparedTurn;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.debate.prompt.NameMasker;
import dev.roomyx.debate.prompt.QuotedMessage;
import dev.roomyx.debate.prompt.QuotedMessage.Importance;
import dev.roomyx.debate.reply.MessageRules;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Threshold;
import dev.roomyx.text.Keyword;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Standing;
import dev.roomyx.verdict.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the prompts of one phase. Each holds the goal and the owner's commands, and beyond those only what its turn needs. */
final class DecisionPrompts {
    private static final int RIVALS_SHOWN = 5;

    private final DebateState debate;
    private final Verdict verdict;
    private final MessageQuoter quoter;
    private final TurnComposer composer;
    private @Nullable NameMasker masker;

    DecisionPrompts(DebateState debate, LogSnapshot log) {
        this.debate = debate;
        this.verdict = debate.verdict();
        this.quoter = new MessageQuoter(debate, log);
        this.composer = new TurnComposer(debate, verdict, quoter);
    }

    PreparedTurn prepare(TurnRequest request) {
        return switch (Keyword.parse(RoundPhase.values(), request.phase(), "phase")) {
            case PITCH -> pitch(request);
            case CHALLENGE -> challenge(request);
            case ANSWER -> answer(request);
            case SCORE -> score(request);
            case VOTE -> vote(request);
        };
    }

    /** The seat sees the room as it was before this round, so the pitches of a round stay sealed even after a restart. */
    private PreparedTurn pitch(TurnRequest request) {
        Verdict before = request.round() > debate.round() ? verdict : debate.verdictBeforeRound();
        List<Candidate> candidates = before.candidates().stream()
                .map(this::withLaterVeto)
                .filter(candidate -> candidate.status() != Standing.SUPERSEDED)
                .toList();
        List<Candidate> own = candidates.stream()
                .filter(candidate -> candidate.from().equals(request.seat()))
                .toList();
        List<QuotedMessage> shown = new ArrayList<>();
        for (Candidate candidate : own) {
            shown.addAll(quoter.pitchWithFeedback(candidate.seq()));
        }
        for (Candidate rival : rivalsWorthShowing(candidates, request.seat())) {
            shown.add(quoter.quote(rival.seq(), Importance.SUPPORTING, null));
        }
        MessageRules rules = MessageRules.forPitch(
                own.stream().map(candidate -> quoter.message(candidate.seq())).toList());
        Map<String, ?> values =
                Map.of("revising", !own.isEmpty(), "standings", TurnComposer.standings(candidates, request.seat()));
        return composer.talking(request, shown, values, rules);
    }

    private Candidate withLaterVeto(Candidate earlier) {
        return verdict.candidates().stream()
                .filter(now -> now.seq() == earlier.seq() && now.status() == Standing.VETOED)
                .findFirst()
                .orElse(earlier);
    }

    /** The best of the others' candidates, and the latest that were vetoed, so that the seat does not pitch those again. */
    private static List<Candidate> rivalsWorthShowing(List<Candidate> candidates, String seat) {
        List<Candidate> newestFirst = new ArrayList<>(candidates);
        newestFirst.removeIf(candidate -> candidate.from().equals(seat));
        Collections.reverse(newestFirst);
        Stream<Candidate> best = newestFirst.stream()
                .filter(candidate -> candidate.status().isLive())
                .sorted(Comparator.comparingDouble(candidate -> -requireNonNullElse(candidate.score(), 0.0)));
        Stream<Candidate> vetoed = newestFirst.stream().filter(candidate -> candidate.status() == Standing.VETOED);
        return Stream.concat(best.limit(RIVALS_SHOWN), vetoed.limit(RIVALS_SHOWN))
                .toList();
    }

    private PreparedTurn challenge(TurnRequest request) {
        List<Long> subjects = request.subjects();
        String advocated = new OptionAdvocates(debate.room().roster(), verdict)
                .pitchesOf(request.seat()).stream()
                        .filter(subjects::contains)
                        .map(String::valueOf)
                        .collect(joining(" and "));
        MessageRules rules =
                advocated.isEmpty() ? MessageRules.forChallenges(subjects) : MessageRules.forOptions(subjects);
        return composer.talking(request, quoter.candidates(subjects), Map.of("advocated", advocated), rules);
    }

    private PreparedTurn answer(TurnRequest request) {
        List<QuotedMessage> shown = new ArrayList<>();
        request.subjects().stream()
                .map(inquiry -> requireNonNull(quoter.message(inquiry).inReplyTo()))
                .distinct()
                .forEach(pitch -> shown.add(quoter.quote(pitch, Importance.ESSENTIAL, null)));
        request.subjects().forEach(inquiry -> shown.add(quoter.quote(inquiry, Importance.ESSENTIAL, inquiry)));
        boolean forTheOwner =
                shown.stream().anyMatch(quoted -> quoted.message().from().equals(Roster.OWNER));
        return composer.talking(
                request, shown, Map.of("forTheOwner", forTheOwner), MessageRules.forDefence(request.subjects()));
    }

    private PreparedTurn vote(TurnRequest request) {
        List<Candidate> candidates = verdict.candidates().stream()
                .filter(candidate -> request.subjects().contains(candidate.seq()))
                .toList();
        return composer.signed(
                request,
                quoter.candidates(request.subjects()),
                Map.of("standings", TurnComposer.standings(candidates, request.seat())),
                MessageRules.forVotes(request.subjects()));
    }

    private PreparedTurn score(TurnRequest request) {
        List<Long> order = composer.shuffledSubjects(request);
        List<QuotedMessage> shown = new ArrayList<>(quoter.ownerCommands());
        shown.removeIf(command -> command.message().is(Kind.ADD_PARTICIPANT));
        quoter.candidates(order).forEach(quoted -> shown.add(anonymous(quoted)));
        Threshold bar = debate.room().goal().threshold();
        return composer.showing(
                request, order, shown, Map.of("scale", bar.scale()), MessageRules.forScores(order, bar));
    }

    /** A revision does not show what it revises, since the scorer may know whose that was. The owner's words stay as they are. */
    private QuotedMessage anonymous(QuotedMessage quoted) {
        Message message = quoted.message();
        if (message.from().equals(Roster.OWNER)) {
            return quoted;
        }
        if (masker == null) {
            masker = new NameMasker(debate.room().roster(), quoter.textsOnTheSubject(verdict));
        }
        Message masked = message.is(Kind.PITCH)
                ? message.withoutReply().withBody(masker.maskMentions(message.body()))
                : message.withBody(masker.maskNames(message.body()));
        return new QuotedMessage(masked, null, quoted.importance(), quoted.subject());
    }
}
