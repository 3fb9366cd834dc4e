package dev.roomyx.log;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;

/** The goal and the roster: the log's first line, with the edits after it applied. */
public record RoomState(Goal goal, Roster roster) implements ToJson {

    public static RoomState fromJson(JsonObject json) {
        return new RoomState(
                Goal.fromJson(json.object("goal_contract")), new Roster(json.list("roster", Person::fromJson)));
    }

    /** The state once {@code message} is in the log. Of two goals the one with the higher seq stands. */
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

    /** How many participants must back a candidate. */
    public long quorum() {
        return goal.quorum() != null ? goal.quorum() : roster.size();
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("goal_contract", goal).put("roster", roster.people());
    }
}
