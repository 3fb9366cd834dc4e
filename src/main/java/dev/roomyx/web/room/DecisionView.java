package dev.roomyx.web.room;

import dev.roomyx.log.Goal;
import dev.roomyx.report.AnswerView;
import dev.roomyx.report.Markup;
import dev.roomyx.report.ScoreScale;
import dev.roomyx.review.result.ReviewView;
import dev.roomyx.text.SafeText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a room's page that is replaced as the room goes on.
 *
 * @param answer absent until there is one to show
 * @param noAnswer why a room that has ended has none, or an empty string
 * @param review absent unless the room is a review
 * @param followUp the owner's latest words to the room, and the replies to them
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
        @Nullable AnswerView answer,
        String noAnswer,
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
        return cards.isEmpty() && review == null && noAnswer.isEmpty();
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

    /** A question that is too long for a heading is shown whole below it. */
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
        return SafeText.excerpt(goal.statement(), 200);
    }

    String wholeGoal() {
        return Markup.HTML.render(goal.statement());
    }
}
