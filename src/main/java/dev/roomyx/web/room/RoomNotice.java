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
record RoomNotice(String id, String tone, String heading, List<String> lines, String action, String button) {
    private static final String CONTINUE = "continue";

    /** Returns the notice of a follow-up that some seats have not answered. */
    static RoomNotice ofFollowUp(boolean hasReplies, List<String> causes) {
        String heading = hasReplies ? "Your follow-up lacks some replies" : "Your follow-up has no reply";
        return new RoomNotice("unanswered", "bad", heading, causes, "retry", "Try again");
    }

    /** Returns the notice of a run that has recorded no end. */
    static RoomNotice ofInterruption(String cause) {
        return new RoomNotice(
                "interrupted", "bad", "This room has stopped short", List.of(cause), CONTINUE, "Continue");
    }

    /** Returns the notice of a run that failed before it had changed anything. */
    static RoomNotice ofFailure(String cause) {
        return new RoomNotice("failed", "bad", "The room could not go on", List.of(cause), CONTINUE, "Try again");
    }

    /** Returns the notice of owner commands to which the seats have not responded. */
    static RoomNotice ofSteering(String nextStep) {
        return new RoomNotice(
                "steered", "mixed", "The seats have not seen your change yet", List.of(nextStep), CONTINUE, "Continue");
    }

    boolean continuesTheRoom() {
        return action.equals(CONTINUE);
    }
}
