package dev.roomyx.query;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.owner.OwnerCommand;
import java.util.List;

/**
 * The result of {@code room.wait}.
 *
 * @param page the new messages, which may be none
 * @param pendingCommands all pending owner commands, whether or not they were waited for
 * @param timedOut whether the wait ended without what it asked for
 */
public record WaitResult(MessagePage page, List<OwnerCommand> pendingCommands, boolean timedOut) implements ToJson {

    public static WaitResult fromJson(JsonObject json) {
        return new WaitResult(
                MessagePage.fromJson(json),
                json.list("pending_commands", OwnerCommand::fromJson),
                json.isTrue("timed_out"));
    }

    @Override
    public JsonObject toJson() {
        return page.toJson().put("pending_commands", pendingCommands).put("timed_out", timedOut);
    }
}
