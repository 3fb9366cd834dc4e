package dev.roomyx.cli.host;

import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.cli.flag.ProfileFlags;
import dev.roomyx.config.ProfileLauncher;
import dev.roomyx.config.RoomyxProfile;
import dev.roomyx.host.config.HostConfig;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The commands that run the host and look after its dispatchers. */
public final class HostCommands {
    static final String DISPATCHER = "The id of a dispatcher, which is an agent that you write to, such as desk.";
    static final String ONE_DISPATCHER =
            "The id of a dispatcher, which is an agent that you write to. Default: all of them.";

    /** The flags of the {@code host} profile. */
    public record ServeFlags(
            @Option(description = "The port on 127.0.0.1, up to 65535. Default: any free one.") @Nullable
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
            description = "Start the host, and run until interrupted.")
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
            description = "Start a dispatcher, and retry what failed.")
    void start(@Argument(index = 0, description = DISPATCHER) String dispatcher, HostFlag flag) {
        flag.client(environment).call("start", new JsonObject().put("dispatcher", dispatcher));
        environment.print("Started " + dispatcher + ".");
    }

    @Command(
            name = {"host", "dispatcher", "stop"},
            description = "Stop a dispatcher and its agents.",
            help = "Its messages wait, also after a restart.")
    void stop(@Argument(index = 0, description = DISPATCHER) String dispatcher, HostFlag flag) {
        flag.client(environment).call("stop", new JsonObject().put("dispatcher", dispatcher));
        environment.print("Stopped " + dispatcher + ".");
    }

    private void printStatus(List<JsonObject> dispatchers, boolean withAgents) {
        environment.out().print(HostStatusText.of(dispatchers, withAgents));
    }

    @Command(
            name = {"host", "reload"},
            description = "Apply a changed config to the running host.",
            help =
                    "A config with a fault is refused whole. An agent whose settings have changed finishes its turn first. Messages that failed for a wrong key are tried again.")
    void reload(HostFlag flag) {
        List<String> changes =
                flag.client(environment).call("reload", new JsonObject()).strings("changes");
        changes.forEach(change -> environment.print(SafeText.line(change)));
        environment.print(changes.isEmpty() ? "Reloaded the config, which has not changed." : "Reloaded the config.");
    }

    @Command(
            name = {"host", "stop"},
            description = "Stop the host, and wait until it has ended.",
            help = "Messages that its agents have not finished with are kept.")
    void stopHost(HostFlag flag) {
        flag.client(environment).shutDown();
        environment.print("Stopped the host.");
    }

    @Command(
            name = {"host", "config", "path"},
            description = "Print where the host's config is.")
    void configPath(HostFlag flag) {
        environment.print(flag.root(environment).config().toString());
    }

    @Command(
            name = {"host", "config", "show"},
            description = "Check the config, and print it without its secrets.")
    void configShow(HostFlag flag) {
        environment.printJson(HostConfig.redacted(flag.root(environment)));
        flag.load(environment);
    }
}
