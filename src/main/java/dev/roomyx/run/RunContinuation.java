package dev.roomyx.run;

import static java.util.Objects.requireNonNull;

import dev.roomyx.debate.answer.FollowUp;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.owner.Order;
import dev.roomyx.text.Keyword;
import dev.roomyx.workspace.Room;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A further run that a room's owner asks for with a button. It is a value, so that the pages can hand it to the host.
 *
 * @param say the words of a follow-up, or {@code null} for the other purposes
 * @param allowsLargeRun whether the owner has agreed to over a million tokens
 */
public record RunContinuation(Purpose purpose, @Nullable Order say, boolean allowsLargeRun) implements ToJson {
    /** What the run is for. */
    public enum Purpose implements Keyword {
        /** The room goes on. One that has used up its rounds gets one more. */
        GO_ON,
        /** The seats reply to new words of the owner's. */
        FOLLOW_UP,
        /** The seats are asked again for the replies that the last follow-up lacks. */
        RETRY_FOLLOW_UP
    }

    /** Refuses a follow-up without words. */
    public RunContinuation {
        if (purpose == Purpose.FOLLOW_UP && (say == null || say.kind() != CommandKind.SAY)) {
            throw new RoomyxException("A follow-up needs a command of the kind say.");
        }
    }

    /** Reads what {@link #toJson} wrote. */
    public static RunContinuation fromJson(JsonObject json) {
        return new RunContinuation(
                Keyword.parse(Purpose.values(), json.string("purpose"), "purpose"),
                json.has("say") ? Order.fromJson(json.object("say")) : null,
                json.isTrue("allow_large"));
    }

    /** Launches the run. It returns nothing if a run that is under way takes the follow-up instead. */
    public <T> Optional<T> start(RunService runs, Room room, RunLauncher<T> launcher) {
        RunChoices choices = RunChoices.NONE.allowingLargeRun(allowsLargeRun);
        return switch (purpose) {
            case GO_ON -> Optional.of(runs.resume(room, choices.withBounds(furtherRound(runs, room)), launcher));
            case FOLLOW_UP ->
                runs.followUp(room, requireNonNull(say), choices, launcher).run();
            case RETRY_FOLLOW_UP -> retry(runs, room, choices, launcher);
        };
    }

    private static RunBounds furtherRound(RunService runs, Room room) {
        LastRun last = runs.describe(room).lastRun();
        if (last.isUnfinished() || last.rounds() < runs.limitsOf(room).rounds()) {
            return RunBounds.NONE;
        }
        return RunBounds.ofRounds(last.rounds() + 1);
    }

    /** A seat has one turn at each follow-up, so the words are said again once the absent seats have had theirs. */
    private static <T> Optional<T> retry(RunService runs, Room room, RunChoices choices, RunLauncher<T> launcher) {
        FollowUp last = room.latestFollowUp();
        boolean isQueued =
                room.pending().stream().anyMatch(command -> command.order().kind() == CommandKind.SAY);
        if (isQueued || (last != null && !last.isComplete())) {
            return Optional.of(runs.resumeReplies(room, choices, launcher));
        }
        if (last == null || last.absentSeats().isEmpty()) {
            throw new RoomyxException("No follow-up lacks a reply.");
        }
        Message words;
        try (LogSnapshot log = room.log().snapshot()) {
            words = requireNonNull(FollowUp.latestSay(log));
        }
        String to = last.absentSeats().size() == 1 ? last.absentSeats().get(0) : null;
        Order again = new Order(CommandKind.SAY, words.body(), words.inReplyTo(), null, List.of(), to);
        return runs.followUp(room, again, choices, launcher).run();
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("purpose", purpose.word()).put("say", say).put("allow_large", allowsLargeRun);
    }
}
