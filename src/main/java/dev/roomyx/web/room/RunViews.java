package dev.roomyx.web.room;

import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.log.Roster;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.log.Spending;
import dev.roomyx.log.Turn;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.query.ProgressFile;
import dev.roomyx.query.RunProgress;
import dev.roomyx.query.SeatProgress;
import dev.roomyx.query.SeatStatus;
import dev.roomyx.run.FindingsResult;
import dev.roomyx.run.LastRun;
import dev.roomyx.run.RunService;
import dev.roomyx.run.RunSpec;
import dev.roomyx.run.RunSpecFile;
import dev.roomyx.run.RunState;
import dev.roomyx.text.SafeMarkdown;
import dev.roomyx.text.SafeText;
import dev.roomyx.web.catalog.RoomDigest;
import dev.roomyx.workspace.Room;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Makes the {@link RunView} of a room, from its log and the files beside it. */
@Component
public final class RunViews {

    private final RunService runs;

    RunViews(RunService runs) {
        this.runs = runs;
    }

    RunView of(Room room, RunState state, RoomDigest digest) {
        Path log = room.log().path();
        RunProgress progress = state == RunState.RUNNING ? new ProgressFile(log).read() : null;
        Spending usage = progress != null ? progress.usage() : digest.answer().usage();
        List<OwnerCommand> pending = new OwnerQueue(room.log(), room.workspace().clock()).pending();
        boolean hasStopped = state == RunState.ENDED || state == RunState.INTERRUPTED;
        List<RoomNotice> notices =
                hasStopped ? new RoomNotices(room, state, digest, pending, runs.failureOf(room)).list() : List.of();
        return new RunView(
                state,
                headline(log, state, progress),
                state == RunState.ENDED && notices.isEmpty() ? describeEnd(digest) : "",
                progress != null,
                progress != null && progress.paused(),
                steps(progress, room),
                notices.stream().anyMatch(RoomNotice::continuesTheRoom) ? "" : continueLabel(state, digest),
                seats(room, digest.answer().room().roster(), progress),
                describeUsage(usage, progress),
                absences(digest.lastRun(), notices),
                pending.stream()
                        .map(command -> command.order().kind().word().replace('_', ' ') + ": "
                                + SafeText.excerpt(command.order().body(), 200))
                        .toList(),
                notices);
    }

    /** Returns the notes on missed turns that no notice has. */
    private static List<String> absences(LastRun lastRun, List<RoomNotice> notices) {
        if (!notices.stream().allMatch(RoomNotice::continuesTheRoom)) {
            return List.of();
        }
        return lastRun.absences().stream()
                .map(note -> SafeText.excerpt(note, 400))
                .toList();
    }

    private static String headline(Path log, RunState state, @Nullable RunProgress progress) {
        if (progress != null) {
            return Files.exists(SidecarFile.STOP.of(log)) ? "Stopping" : capitalized(progress.describeStage());
        }
        return switch (state) {
            case RUNNING -> "Live";
            case ENDED -> "Ended";
            case INTERRUPTED -> "Interrupted";
            case IDLE -> "Not running";
        };
    }

    /** Says why the last run has ended, unless the result has overtaken that. */
    private static String describeEnd(RoomDigest digest) {
        LastRun lastRun = digest.lastRun();
        StopReason stop = lastRun.stop();
        if (stop == null) {
            return "";
        }
        if (stop == StopReason.ANSWERED) {
            return "Your follow-up has been answered.";
        }
        if (lastRun.isSteeredSince()) {
            return "You have steered it since its last run.";
        }
        // A follow-up that is broken off records a stop "before a decision", although the room has one.
        boolean isOnlyAFollowUp = lastRun.isUnfinished() && digest.result().isSettled();
        boolean leavesFilesUnread = stop == StopReason.REVIEWED
                && digest.result() instanceof FindingsResult findings
                && !findings.review().isComplete();
        return isOnlyAFollowUp || leavesFilesUnread ? "" : capitalized(stop.explanation());
    }

    private static String capitalized(String words) {
        return words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }

    private static String continueLabel(RunState state, RoomDigest digest) {
        if (state == RunState.RUNNING) {
            return "";
        }
        if (digest.result().isSettled()) {
            return "";
        }
        return state == RunState.IDLE ? "Seat agents and run it" : "Continue";
    }

    private static List<RunView.Seat> seats(Room room, Roster roster, @Nullable RunProgress progress) {
        if (progress != null) {
            return progress.seats().stream().map(seat -> seatOf(seat, roster)).toList();
        }
        RunSpec spec = new RunSpecFile(room).read();
        SeatSettings last = spec == null ? null : spec.seats();
        return roster.ids().stream()
                .map(id -> new RunView.Seat(Author.of(id, roster), agentOf(id, last, roster), "", "", "", ""))
                .toList();
    }

    private static String agentOf(String id, @Nullable SeatSettings settings, Roster roster) {
        if (settings == null
                || (!settings.seats().containsKey(id) && settings.agents().isEmpty())) {
            return "";
        }
        return settings.agentOf(id, roster);
    }

    private static RunView.Seat seatOf(SeatProgress seat, Roster roster) {
        SeatStatus status = seat.status();
        boolean thinking = status.state() == SeatStatus.State.THINKING && seat.since() != null;
        String doing = status.state().word();
        if (thinking) {
            doing = seat.activity();
        } else if (seat.sealedPitch() != null) {
            doing = "has pitched";
        }
        return new RunView.Seat(
                Author.of(status.id(), roster),
                status.agent(),
                doing,
                thinking ? String.valueOf(seat.since()) : "",
                SafeText.excerpt(Objects.requireNonNullElse(seat.retry(), ""), 300),
                SafeText.excerpt(SafeMarkdown.plainText(firstLineOf(seat.sealedPitch())), 120));
    }

    private static String firstLineOf(@Nullable String pitch) {
        return pitch == null ? "" : pitch.strip().lines().findFirst().orElse("");
    }

    private static List<RunView.Step> steps(@Nullable RunProgress progress, Room room) {
        if (progress == null || progress.phase().equals(Turn.REPLY_PHASE)) {
            return List.of();
        }
        List<String> phases = RunSpecFile.formatOf(room.log()).phases(room.log());
        int current = phases.indexOf(progress.phase());
        List<RunView.Step> steps = new ArrayList<>();
        for (int index = 0; index < phases.size(); index++) {
            String style = index < current ? "past" : "ahead";
            steps.add(new RunView.Step(capitalized(phases.get(index)), index == current ? "current" : style));
        }
        return steps;
    }

    /** Says what the room has used, after what its run is expected to while that goes on. */
    private static String describeUsage(Spending usage, @Nullable RunProgress progress) {
        String used = usage.calls() == 0 ? "" : usage.describe();
        if (progress == null || progress.estimate() == null) {
            return used;
        }
        return progress.estimate() + (used.isEmpty() ? "" : " So far: " + used + ".");
    }
}
