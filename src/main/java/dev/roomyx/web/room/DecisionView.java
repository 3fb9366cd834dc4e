package dev.roomyx.web.room;

import dev.roomyx.debate.answer.VoidScores;
import dev.roomyx.log.Goal;
import dev.roomyx.report.AnswerView;
import dev.roomyx.report.Markup;
import dev.roomyx.report.PlainAnswer;
import dev.roomyx.report.ScoreScale;
import dev.roomyx.review.result.ReviewView;
import dev.roomyx.run.RunState;
import dev.roomyx.text.SafeText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a room's page that is replaced as the room goes on.
 *
 * @param isUnfinished whether the debate or the review itself has recorded no end
 * @param answer absent until there is one to show, or the room has ended without one
 * @param plain the answer as {@code ask} prints it, if it stands without its reasons
 * @param voidScores absent unless scores are void, and have not been given again
 * @param review absent unless the room is a review
 * @param followUp the owner's latest words to the room, each followed by the replies to it
 * @param questions the seats' questions that wait for the owner
 * @param turns the turns that wait for a person
 * @param awaySeats the outside seats that have missed a turn, and are no longer waited for
 * @param moreCards how many candidates have no card
 * @param warnings those of the verdict, unless the answer is shown with them
 */
record DecisionView(
        Goal goal,
        long quorum,
        RunView run,
        boolean isUnfinished,
        @Nullable AnswerView answer,
        @Nullable PlainAnswer plain,
        @Nullable VoidScores voidScores,
        @Nullable ReviewView review,
        List<MessageView> followUp,
        List<MessageView> questions,
        List<TurnForm> turns,
        List<Author> awaySeats,
        List<CandidateCard> cards,
        long moreCards,
        ScoreScale scale,
        @Nullable ScoreChart chart,
        int damagedLines,
        List<String> warnings) {

    boolean hasCards() {
        return !cards.isEmpty();
    }

    boolean canCompare() {
        return cards.size() > 1;
    }

    boolean awaitsPitches() {
        return cards.isEmpty() && review == null && answer == null;
    }

    /** Whether the seats are at work on the result, as opposed to a follow-up. */
    boolean isDebating() {
        return run.isRunning() && (isUnfinished || run.steps().stream().anyMatch(RunView.Step::isCurrent));
    }

    /** Whether a page that is opened now shows the debate without being asked to. A room that has had no run may still be written by hand. */
    boolean showsDebate() {
        boolean lacksAnswer = review == null && (answer == null || !answer.found());
        return isDebating() || lacksAnswer || run.state() == RunState.IDLE;
    }

    boolean hasMoreCards() {
        return moreCards > 0;
    }

    boolean isDamaged() {
        return damagedLines > 0;
    }

    String criteria() {
        return goal.criteria().isBlank() ? "" : Markup.HTML.render(goal.criteria());
    }

    /** A question that has more than its heading is shown whole below it. */
    boolean hasLongGoal() {
        return !heading().equals(goal.statement());
    }

    boolean hasLongHeading() {
        return heading().length() > 100;
    }

    String heading() {
        return headingOf(goal);
    }

    static String headingOf(Goal goal) {
        return headingOf(goal.statement());
    }

    /** Returns the first line of a question, without the marks of a Markdown heading. */
    static String headingOf(String question) {
        String firstLine = question.strip().lines().findFirst().orElse("");
        return SafeText.excerpt(firstLine.replaceFirst("^#{1,6} +", ""), 200);
    }

    String wholeGoal() {
        return Markup.HTML.render(goal.statement());
    }
}
