package dev.roomyx.cli.host;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.client.HostClient;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.workspace.CommandEnvironment;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The {@code host team} commands, which call the team tools in a dispatcher's name. */
public final class HostTeamCommands {
    private final CommandEnvironment environment;

    HostTeamCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"host", "team", "list"},
            description = "List a dispatcher's teams, as JSON.")
    void list(
            @Argument(index = 0, description = HostCommands.DISPATCHER) String dispatcher,
            @Option(description = "Also those that are dissolved.") boolean all,
            @Option(description = "The next_cursor of the page before.") @Nullable String cursor,
            HostFlag flag) {
        JsonObject arguments =
                new JsonObject().put("include_closed", all).put("limit", 100).put("cursor", cursor);
        environment.printJson(flag.client(environment).callTeamTool(dispatcher, "list", arguments));
    }

    @Command(
            name = {"host", "team", "create"},
            description = "Create a team under a dispatcher.")
    void create(
            @Argument(index = 0, description = HostCommands.DISPATCHER) String dispatcher,
            @Argument(index = 1, description = "The start of the team's name.") String prefix,
            @Option(required = true, description = "What the team is for.") String intent,
            @Option(description = "The agent of the config on which the team's leader runs. Default: the dispatcher's.")
                    @Nullable
                    String agent,
            @Option(description = "The leader's standing instruction.") @Nullable String identity,
            @Option(description = "The leader's first task. Without one, nothing starts.") @Nullable String prompt,
            @Option(
                            description =
                                    "Where it works, as JSON. {\"mode\":\"managed\"} gives it a git worktree. Default: a new folder.")
                    @Nullable
                    String repo,
            HostFlag flag) {
        HostClient host = flag.client(environment);
        String runtime = agent != null ? agent : host.dispatcher(dispatcher).string("agent_runtime");
        JsonObject arguments = new JsonObject()
                .put("name_prefix", prefix)
                .put("intent", intent)
                .put("identity", identity)
                .put("prompt", prompt)
                .put("leader_agent_runtime", runtime);
        try {
            arguments.put("repo", repo == null ? null : Json.parseObject(repo));
        } catch (InvalidJsonException e) {
            throw new RoomyxException("--repo cannot be read: " + e.getMessage() + ".", e);
        }
        environment.printJson(host.callTeamTool(dispatcher, "create", arguments));
    }

    @Command(
            name = {"host", "team", "dissolve"},
            description = "Stop and close a team.")
    void dissolve(
            @Argument(index = 0, description = HostCommands.DISPATCHER) String dispatcher,
            @Argument(index = 1, description = "The team's name.") String team,
            @Option(description = "The reason, for the record.") @Nullable String note,
            @Option(description = "Go ahead although its git worktree has uncommitted work, and set that aside.")
                    boolean force,
            HostFlag flag) {
        JsonObject arguments = new JsonObject()
                .put("team_name", team)
                .put("note", requireNonNullElse(note, "Dissolved by the operator."))
                .put("force", force);
        environment.printJson(flag.client(environment).callTeamTool(dispatcher, "dissolve", arguments));
    }
}
