package dev.roomyx.cli.host;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.cli.flag.ProfileFlags;
import dev.roomyx.config.ProfileLauncher;
import dev.roomyx.config.RoomyxProfile;
import dev.roomyx.host.config.HostConfig;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.DisplayWidth;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The commands that run the host and look after its dispatchers. */
public final class HostCommands {
    static final String DISPATCHER = "A dispatcher's id.";

    /** The flags of the {@code host} profile. */
    public record ServeFlags(
            @Option(description = "The port, on loopback. Default: any that is free.") @Nullable
            Long port,

            HostFlag host)
            implements ProfileFlags {
        @Override
        public void applyTo(ProfileLauncher launcher) {
            new HttpFlags(port, null, false, false, null).applyTo(launcher);
            launcher.property("roomyx.host.config", host.config());
        }
    }

    private final CommandEnvironment environment;

    HostCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"host", "serve"},
            description = "Keep the configured dispatchers on call, until interrupted.")
    void serve(ServeFlags flags) {
        flags.run(ProfileLauncher.isolated(RoomyxProfile.HOST), environment);
    }

    @Command(
            name = {"host", "status"},
            description = "Show what runs, what waits and what failed.")
    void status(@Option(description = "Print JSON.") boolean json, HostFlag flag) {
        JsonObject status = flag.client(environment).call("status", new JsonObject());
        if (json) {
            environment.printJson(status);
        } else {
            printStatus(status.items("dispatchers", JsonObject.class), true);
        }
    }

    @Command(
            name = {"host", "dispatcher", "list"},
            description = "List the dispatchers.")
    void list(@Option(description = "Print JSON.") boolean json, HostFlag flag) {
        List<JsonObject> dispatchers = flag.client(environment).dispatchers();
        if (json) {
            environment.printJson(dispatchers);
        } else {
            printStatus(dispatchers, false);
        }
    }

    @Command(
            name = {"host", "dispatcher", "status"},
            description = "Show one dispatcher, and the agents under it.")
    void dispatcherStatus(
            @Argument(index = 0, description = DISPATCHER) String dispatcher,
            @Option(description = "Print JSON.") boolean json,
            HostFlag flag) {
        JsonObject status = flag.client(environment).dispatcher(dispatcher);
        if (json) {
            environment.printJson(status);
        } else {
            printStatus(List.of(status), true);
        }
    }

    @Command(
            name = {"host", "dispatcher", "start"},
            description = "Start a dispatcher, and retry its parked inputs.")
    void start(@Argument(index = 0, description = DISPATCHER) String dispatcher, HostFlag flag) {
        flag.client(environment).call("start", new JsonObject().put("dispatcher", dispatcher));
        environment.print("Started " + dispatcher + ".");
    }

    @Command(
            name = {"host", "dispatcher", "stop"},
            description = "Stop a dispatcher and its agents. Its messages wait.")
    void stop(@Argument(index = 0, description = DISPATCHER) String dispatcher, HostFlag flag) {
        flag.client(environment).call("stop", new JsonObject().put("dispatcher", dispatcher));
        environment.print("Stopped " + dispatcher + ".");
    }

    private void printStatus(List<JsonObject> dispatchers, boolean withAgents) {
        List<List<String>> rows =
                new ArrayList<>(List.of(List.of("NAME", "ROLE", "STATE", "AGENT", "PENDING", "NOTE")));
        for (JsonObject dispatcher : dispatchers) {
            rows.add(row("", dispatcher));
            if (withAgents) {
                dispatcher.items("agents", JsonObject.class).forEach(agent -> rows.add(row("  ", agent)));
            }
        }
        environment.out().print(DisplayWidth.table(rows));
        dispatchers.forEach(this::printProblems);
    }

    private void printProblems(JsonObject dispatcher) {
        String id = dispatcher.string("id");
        for (JsonObject channel : dispatcher.items("channels", JsonObject.class)) {
            if (channel.has("problem")) {
                String problem = SafeText.line(channel.string("problem"));
                environment.print("Channel " + id + "/" + channel.string("id") + ": " + problem);
            }
        }
        for (JsonObject input : dispatcher.items("parked", JsonObject.class)) {
            String error = SafeText.line(input.string("error"));
            environment.print("Parked: input " + input.get("id") + " for " + input.string("agent") + ": " + error);
            environment.print("  `roomyx host dispatcher start " + id + "` tries it again.");
        }
    }

    private static List<String> row(String indent, JsonObject agent) {
        return List.of(
                indent + agent.string("name"),
                agent.string("role"),
                agent.string("status"),
                SafeText.line(agent.string("agent_runtime")),
                Long.toString(agent.integer("pending", 0)),
                SafeText.excerpt(requireNonNullElse(agent.optionalString("note"), agent.string("intent")), 200));
    }

    @Command(
            name = {"host", "config", "path"},
            description = "Print where the host's config is.")
    void configPath(HostFlag flag) {
        environment.print(flag.root(environment).config().toString());
    }

    @Command(
            name = {"host", "config", "show"},
            description = "Print the host's config with its secrets hidden, and check it.")
    void configShow(HostFlag flag) {
        environment.printJson(HostConfig.redacted(flag.root(environment)));
        flag.load(environment);
    }
}
