package dev.roomyx.cli.run;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.CommandKind;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.Posted;
import dev.roomyx.review.result.ReviewResult;
import dev.roomyx.run.OwnerSteering;
import dev.roomyx.run.RunFormat;
import dev.roomyx.workspace.Room;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The flags with which {@code review} rules on a finding, and starts no review. */
record DismissalFlags(
        @Option(
                description =
                        "Dismiss the finding with this number in the latest review, or that of --log. Give the reason as the argument.")
        @Nullable
        Long dismiss,

        @Option(description = "Take back the dismissal of the finding with this number.") @Nullable
        Long restore) {
    boolean areGiven() {
        return dismiss != null || restore != null;
    }

    /** Records the ruling in a review, and returns a sentence that says so. */
    String apply(Room room, List<String> words) {
        RunCommands.requireFormat(room, RunFormat.REVIEW);
        OwnerSteering steering = new OwnerSteering(room);
        if (dismiss == null) {
            steering.restore(requireNonNull(restore));
            return nameOf(restore, room) + " stands again.";
        }
        String reason = String.join(" ", words);
        if (restore != null || reason.isBlank()) {
            throw new RoomyxException(
                    "Give one finding and the reason, as in: roomyx review --dismiss 2 \"A cart is never empty here\"");
        }
        Posted posted = steering.postAndRecord(new Order(CommandKind.VETO, reason, dismiss, null, List.of()));
        if (posted.status() == Posted.Status.REFUSED) {
            throw new RoomyxException("The review refused the dismissal: " + posted.reason());
        }
        String when = posted.status() == Posted.Status.QUEUED
                ? " will be dismissed when the review goes on."
                : " is dismissed until its code changes.";
        return nameOf(dismiss, room) + when + " `roomyx review --log " + room.id() + " --restore " + dismiss
                + "` takes that back.";
    }

    /** Names a finding with its review and its title, since each review numbers its findings anew. */
    private static String nameOf(long seq, Room room) {
        String title = requireNonNull(ReviewResult.of(room.log())).findings().stream()
                .filter(finding -> finding.reports().anyMatch(report -> report.seq() == seq))
                .map(finding -> ", \"" + finding.main().title() + "\",")
                .findFirst()
                .orElse("");
        return "#" + seq + " of " + room.id() + title;
    }
}
