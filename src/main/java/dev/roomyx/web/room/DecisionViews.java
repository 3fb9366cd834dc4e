package dev.roomyx.web.room;

import dev.roomyx.debate.answer.Answer;
import dev.roomyx.debate.answer.AnswerOutcome;
import dev.roomyx.debate.outside.SeatMailbox;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Roster;
import dev.roomyx.report.AnswerView;
import dev.roomyx.report.Markup;
import dev.roomyx.report.PlainAnswer;
import dev.roomyx.report.ScoreScale;
import dev.roomyx.review.result.ReviewView;
import dev.roomyx.run.AnswerResult;
import dev.roomyx.run.FindingsResult;
import dev.roomyx.run.RunState;
import dev.roomyx.web.catalog.RoomDigest;
import dev.roomyx.web.catalog.RoomDigests;
import dev.roomyx.workspace.Room;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Makes the {@link DecisionView} of a room as it is at this moment. */
@Component
public final class DecisionViews {
    private static final int MAX_CARDS = 24;
    private static final int MAX_QUESTIONS = 10;

    private final RoomDigests digests;
    private final RunViews runs;

    DecisionViews(RoomDigests digests, RunViews runs) {
        this.digests = digests;
        this.runs = runs;
    }

    DecisionView of(Room room) {
        boolean running = room.log().hasDispatcher();
        RoomDigest digest = digests.of(room.log());
        RunState state =
                RunState.of(room.log().path(), running, digest.lastRun().stop() != null);
        Answer answer = digest.answer();

        Roster roster = answer.room().roster();
        boolean isDebate = digest.result() instanceof AnswerResult;
        boolean showsAnswer = isDebate && showsAnswer(digest, running);
        boolean showsOutcome = showsAnswer || (isDebate && endedWithoutAnswer(state, answer));
        // An answer, the note that there is none, and a review each carry their own warnings.
        boolean showsWarnings = isDebate && !showsOutcome;
        try (LogSnapshot log = room.log().snapshot()) {
            List<CandidateCard> cards = isDebate ? bestCards(digest, log) : List.of();
            return new DecisionView(
                    answer.room().goal(),
                    answer.room().quorum(),
                    runs.of(room, state, digest),
                    digest.lastRun().debateStop() == null,
                    showsOutcome ? AnswerView.of(answer, Markup.HTML) : null,
                    showsAnswer ? PlainAnswer.of(answer, Markup.HTML) : null,
                    answer.voidScores(),
                    digest.result() instanceof FindingsResult findings
                            ? ReviewView.of(findings.review(), Markup.HTML)
                            : null,
                    followUp(digest, log),
                    questions(answer, log),
                    running ? openTurns(room, roster, log) : List.of(),
                    running ? awaySeats(room, roster) : List.of(),
                    running ? inOrderOfPitching(cards) : cards,
                    isDebate ? digest.threads().size() - cards.size() : 0,
                    ScoreScale.of(answer),
                    ScoreChart.of(cards, digest),
                    log.damage().size(),
                    showsWarnings ? answer.verdict().warnings() : List.of());
        }
    }

    private static boolean endedWithoutAnswer(RunState state, Answer answer) {
        boolean isVoid = state != RunState.RUNNING && answer.voidScores() != null;
        return (state == RunState.ENDED || isVoid) && answer.outcome() == AnswerOutcome.NONE;
    }

    /** A candidate that merely leads is no answer while the first run may still change that. */
    private static boolean showsAnswer(RoomDigest digest, boolean running) {
        return switch (digest.answer().outcome()) {
            case CHOSEN, AGREED -> true;
            case LEADING -> !running || digest.hasEndedBefore();
            case NONE -> false;
        };
    }

    /** In this order no card changes its place when scores come in. */
    private static List<CandidateCard> inOrderOfPitching(List<CandidateCard> cards) {
        return cards.stream()
                .sorted(Comparator.comparingLong(CandidateCard::key))
                .toList();
    }

    private static List<CandidateCard> bestCards(RoomDigest digest, LogSnapshot log) {
        return digest.answer().verdict().ranked().stream()
                .filter(candidate -> digest.threads().containsKey(candidate.seq()))
                .limit(MAX_CARDS)
                .map(candidate -> CandidateCard.of(candidate, digest, log))
                .toList();
    }

    private static List<MessageView> followUp(RoomDigest digest, LogSnapshot log) {
        return digest.followUps().stream()
                .flatMap(exchange -> Stream.concat(
                        Stream.of(exchange.words()), exchange.replies().stream().limit(MAX_CARDS)))
                .map(seq -> MessageView.of(Objects.requireNonNull(log.find(seq)), log))
                .toList();
    }

    private static List<MessageView> questions(Answer answer, LogSnapshot log) {
        return answer.openQuestions().stream()
                .skip(Math.max(0, answer.openQuestions().size() - MAX_QUESTIONS))
                .map(question -> MessageView.of(Objects.requireNonNull(log.find(question.seq())), log))
                .toList();
    }

    private static List<TurnForm> openTurns(Room room, Roster roster, LogSnapshot log) {
        return roster.ids().stream()
                .map(seat -> new SeatMailbox(room.log().path(), seat).openTurn())
                .filter(Objects::nonNull)
                .map(turn -> TurnForm.of(turn, log))
                .toList();
    }

    private static List<Author> awaySeats(Room room, Roster roster) {
        return roster.ids().stream()
                .filter(seat -> new SeatMailbox(room.log().path(), seat).isAway())
                .map(seat -> Author.of(seat, roster))
                .toList();
    }
}
