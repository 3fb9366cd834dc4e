package dev.roomyx.cli.host;

import dev.roomyx.json.JsonObject;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.List;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The commands that answer agents' requests for permission. */
public final class HostApprovalCommands {
    private static final String REQUEST = "The request's id, from `roomyx host approvals`.";

    private final CommandEnvironment environment;

    HostApprovalCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"host", "approvals"},
            description = "List the requests for permission that wait for you.")
    void list(@Option(description = "Print JSON.") boolean json, HostFlag flag) {
        List<JsonObject> approvals =
                flag.client(environment).call("approvals", new JsonObject()).items("approvals", JsonObject.class);
        if (json) {
            environment.printJson(approvals);
        } else if (approvals.isEmpty()) {
            environment.print("No request waits for approval.");
        } else {
            approvals.forEach(this::print);
            environment.print("Answer with `roomyx host approve <id>` or `roomyx host deny <id>`.");
        }
    }

    /** The detail is printed whole and indented, so that none of it is hidden or can pass for another request. */
    private void print(JsonObject approval) {
        environment.print(SafeText.line(approval.string("id") + ": " + approval.string("agent") + ", in "
                + approval.string("directory") + ", asks to use " + approval.string("tool") + ":"));
        environment.out().print(SafeText.block(approval.string("detail")).indent(4));
    }

    @Command(
            name = {"host", "approve"},
            description = "Let an agent do what it has asked for, once.")
    void approve(@Argument(index = 0, description = REQUEST) String id, HostFlag flag) {
        flag.client(environment)
                .call("answer_approval", new JsonObject().put("id", id).put("approved", true));
        environment.print("Approved " + id + ".");
    }

    @Command(
            name = {"host", "deny"},
            description = "Refuse what an agent has asked for.")
    void deny(@Argument(index = 0, description = REQUEST) String id, HostFlag flag) {
        flag.client(environment)
                .call("answer_approval", new JsonObject().put("id", id).put("approved", false));
        environment.print("Denied " + id + ".");
    }
}
