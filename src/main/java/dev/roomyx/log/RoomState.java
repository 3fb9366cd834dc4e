package dev.roomyx.log;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;

/**
 * A room's goal and roster at some point of its log: the first line, with the edits up to that point applied.
 *
 * @param goal what the room is to decide
 * @param roster who takes part
 */
public record RoomState(Goal goal, Roster roster) implements ToJson {

    /**
     * Reads the members {@code goal_contract} and {@code roster}, and ignores any others.
     *
     * @throws InvalidJsonException if either is missing or malformed
     */
    public static RoomState fromJson(JsonObject json) {
        return new RoomState(
                Goal.fromJson(json.object("goal_contract")), new Roster(json.list("roster", Person::fromJson)));
    }

    /**
     * Returns the state once a message is in the log, which is this one unless the message carries a {@link Change}. A
     * goal edit that has a lower seq than the current goal's is ignored, unless its version is higher.
     */
    public RoomState after(Message message) {
        if (message.change() instanceof Change.NewGoal edit) {
            boolean outdated = goal.updatedInRound() != null
                    && message.seq() < goal.updatedInRound()
                    && edit.goal().version() <= goal.version();
            return outdated ? this : new RoomState(edit.goal().editedAt(message.seq()), roster);
        }
        if (message.change() instanceof Change.Newcomers newcomers) {
            return new RoomState(goal, roster.with(newcomers.people()));
        }
        return this;
    }

    /** Returns how many participants must back a candidate: the goal's quorum, or else the whole roster. */
    public long quorum() {
        return goal.quorum() != null ? goal.quorum() : roster.size();
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("goal_contract", goal).put("roster", roster.people());
    }
}
