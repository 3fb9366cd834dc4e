package dev.roomyx.web.room;

import java.util.List;

/**
 * Something that keeps a room that is not running from being finished, with the button that deals with it.
 *
 * @param id that of its element
 * @param tone a class of the style sheet
 * @param lines the causes, each a paragraph
 * @param action the last part of the path that the button posts to
 */
record Notice(String id, String tone, String heading, List<String> lines, String action, String button) {
    private static final String CONTINUE = "continue";

    /** Returns the notice of a follow-up that some seats have not answered. */
    static Notice ofFollowUp(boolean hasReplies, List<String> causes) {
        String heading = hasReplies ? "Your follow-up lacks some replies" : "Your follow-up has no reply";
        return new Notice("unanswered", "bad", heading, causes, "retry", "Try again");
    }

    /** Returns the notice of a run that has recorded no end. */
    static Notice ofInterruption(String cause) {
        return new Notice("interrupted", "bad", "This room has stopped short", List.of(cause), CONTINUE, "Continue");
    }

    /** Returns the notice of a run that failed before it had changed anything. */
    static Notice ofFailure(String cause) {
        return new Notice("failed", "bad", "The room could not go on", List.of(cause), CONTINUE, "Try again");
    }

    /** Returns the notice of owner commands to which the seats have not responded. */
    static Notice ofSteering(String nextStep) {
        return new Notice(
                "steered", "mixed", "The seats have not seen your change yet", List.of(nextStep), CONTINUE, "Continue");
    }

    boolean continuesTheRoom() {
        return action.equals(CONTINUE);
    }
}
