package dev.roomyx.web.room;

import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.answer.FollowUp;
import dev.roomyx.log.CommandKind;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.run.AnswerResult;
import dev.roomyx.run.RunState;
import dev.roomyx.text.SafeText;
import dev.roomyx.web.catalog.RoomDigest;
import dev.roomyx.workspace.Room;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the {@link RoomNotice}s of a room whose run has ended or died. They come from its files, so a reload keeps them. */
final class RoomNotices {
    private static final int MAX_CAUSE_CHARS = 2_000;
    private static final String DIED = "Its runner has died. All that was said is kept, and it can go on from there.";

    private final Room room;
    private final RunState state;
    private final RoomDigest digest;
    private final List<OwnerCommand> pending;
    private final @Nullable String failure;

    /** @param failure why the last run has failed, or {@code null} if it has left no cause */
    RoomNotices(Room room, RunState state, RoomDigest digest, List<OwnerCommand> pending, @Nullable String failure) {
        this.room = room;
        this.state = state;
        this.digest = digest;
        this.pending = pending;
        this.failure = failure;
    }

    /** Returns at most one notice on the last follow-up, and one on the room itself. */
    List<RoomNotice> list() {
        FollowUp followUp = lastFollowUp();
        List<RoomNotice> notices = new ArrayList<>();
        if (followUp != null && !followUp.isComplete()) {
            // The run that was to bring the replies is the one that has failed.
            List<String> causes = Stream.concat(Stream.of(whyItEnded()), followUp.absences().stream())
                    .toList();
            notices.add(RoomNotice.ofFollowUp(!followUp.replies().isEmpty(), abridged(causes)));
            steering().ifPresent(notices::add);
            return notices;
        }
        if (followUp != null && !followUp.absences().isEmpty()) {
            notices.add(RoomNotice.ofFollowUp(!followUp.replies().isEmpty(), abridged(followUp.absences())));
        }
        if (state == RunState.INTERRUPTED) {
            notices.add(RoomNotice.ofInterruption(whyItEnded()));
        } else if (failure != null && !isSettledByTheOwner()) {
            notices.add(RoomNotice.ofFailure(whyItEnded()));
        } else {
            steering().ifPresent(notices::add);
        }
        return notices;
    }

    /** Whether the owner has settled the result since, so that a run which has failed need not be tried again. */
    private boolean isSettledByTheOwner() {
        return digest.lastRun().isSteeredSince() && digest.result().isSettled() && pending.isEmpty();
    }

    /** Returns {@code null} if there is none, or if the debate was cut short, since finishing that brings the replies too. */
    private @Nullable FollowUp lastFollowUp() {
        if (digest.lastRun().debateStop() == null) {
            return null;
        }
        for (OwnerCommand command : pending) {
            if (command.order().kind() == CommandKind.SAY) {
                return room.followUp(command.id());
            }
        }
        String id = digest.lastFollowUpId();
        return id == null ? null : room.followUp(id);
    }

    private String whyItEnded() {
        if (failure != null) {
            return abridge(failure);
        }
        if (state == RunState.INTERRUPTED) {
            return DIED;
        }
        StopReason stop = digest.lastRun().stop();
        if (stop == StopReason.BUDGET) {
            return "The room's bound on tokens, cost or time was reached.";
        }
        return stop == StopReason.OWNER ? "The run was stopped." : "No run has put it to the seats.";
    }

    private Optional<RoomNotice> steering() {
        if (pending.stream().anyMatch(command -> command.order().kind() != CommandKind.SAY)) {
            return Optional.of(RoomNotice.ofSteering("It is queued, and takes effect when you continue the room."));
        }
        if (digest.lastRun().isSteeredSince()
                && digest.result() instanceof AnswerResult result
                && !result.isSettled()) {
            return Optional.of(
                    RoomNotice.ofSteering("Continue the room to have them respond, or accept a candidate yourself."));
        }
        return Optional.empty();
    }

    private static List<String> abridged(List<String> causes) {
        return causes.stream().map(RoomNotices::abridge).toList();
    }

    private static String abridge(String cause) {
        return SafeText.excerpt(cause, MAX_CAUSE_CHARS);
    }
}
