package dev.roomyx.cli.host;

import dev.roomyx.cli.binding.ParameterSpec;
import dev.roomyx.host.client.HostClient;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The {@code host teammate} commands, which reach the agents under a dispatcher without asking it. */
public final class HostTeammateCommands {
    private static final String TEAMMATE = "The teammate's name.";
    private static final Listing TEAMMATES = new Listing(
            List.of("NAME", "DISPATCHER", "ROLE", "DOING", "INTENT"),
            "There are no teammates.",
            agent -> List.of(
                    agent.string("name"),
                    agent.string("dispatcher"),
                    agent.string("role"),
                    agent.string(agent.has("summary") ? "summary" : "status"),
                    agent.string("intent")));

    private final CommandEnvironment environment;

    HostTeammateCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"host", "teammate", "list"},
            description = "List the open teammates, leaders and workflow agents.")
    void list(
            @Argument(index = 0, defaultValue = ParameterSpec.OPTIONAL, description = HostCommands.ONE_DISPATCHER)
                    @Nullable
                    String dispatcher,
            @Option(description = "Print JSON.") boolean json,
            HostFlag flag) {
        HostClient host = flag.client(environment);
        List<JsonObject> dispatchers = dispatcher == null ? host.dispatchers() : List.of(host.dispatcher(dispatcher));
        TEAMMATES.print(
                environment,
                dispatchers.stream()
                        .flatMap(status -> status.items("agents", JsonObject.class).stream())
                        .toList(),
                json);
    }

    @Command(
            name = {"host", "teammate"},
            description = "The same as `host teammate list`.")
    void listByDefault(
            @Argument(index = 0, defaultValue = ParameterSpec.OPTIONAL, description = HostCommands.ONE_DISPATCHER)
                    @Nullable
                    String dispatcher,
            @Option(description = "Print JSON.") boolean json,
            HostFlag flag) {
        list(dispatcher, json, flag);
    }

    @Command(
            name = {"host", "teammate", "message"},
            description = "Send a teammate or a team's leader a prompt.",
            help = "A closed teammate is reopened. A teammate reports to the agent that started it, as always.")
    void message(
            @Argument(index = 0, description = TEAMMATE) String teammate,
            @Argument(index = 1, description = "The prompt.") String text,
            HostFlag flag) {
        flag.client(environment)
                .call(
                        "message_teammate",
                        new JsonObject().put("agent", teammate).put("text", text));
        environment.print("Sent. `roomyx host last " + teammate + " --follow` shows what it does.");
    }

    @Command(
            name = {"host", "teammate", "close"},
            description = "Stop and close a teammate.")
    void close(
            @Argument(index = 0, description = TEAMMATE) String teammate,
            @Option(description = "The reason, for the record.") @Nullable String note,
            @Option(description = "Print JSON.") boolean json,
            HostFlag flag) {
        JsonObject arguments = new JsonObject()
                .put("agent", teammate)
                .put("note", Objects.requireNonNullElse(note, "Closed by the operator."));
        JsonObject closed = flag.client(environment).call("close_teammate", arguments);
        if (json) {
            environment.printJson(closed);
            return;
        }
        environment.print("Closed " + closed.string("name") + ".");
        if (closed.has("unmerged_commits")) {
            environment.print("Its branch " + SafeText.line(closed.string("branch")) + " has "
                    + Numbers.count(closed.integer("unmerged_commits", 0), "unmerged commit") + ".");
        }
        if (closed.has("worktree")) {
            environment.print("Its worktree was " + SafeText.line(closed.string("worktree")) + ".");
        }
    }
}
