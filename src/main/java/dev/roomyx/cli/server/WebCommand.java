package dev.roomyx.cli.server;

import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.config.ProfileLauncher;
import dev.roomyx.web.WebServer;
import dev.roomyx.workspace.CommandEnvironment;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** {@code web}: starts the {@code management} profile with its pages. */
public final class WebCommand {
    private final CommandEnvironment environment;

    WebCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "web",
            description = "Ask, watch, steer and read rooms in the browser.",
            help =
                    "It prints a link, which is the only way in, and opens it. Rooms that you start there go on when it ends.")
    @CommandHelp(commonFlags = {"--port", "--no-open"})
    void web(
            @Option(
                            description =
                                    "The port, up to 65535, or 0 for any free one. Default: 4321, or another if that is taken.")
                    @Nullable
                    Long port,
            @Option(description = "Only print the link.") boolean noOpen,
            @Option(description = "The address to listen on. Default: 127.0.0.1.") @Nullable String host,
            @Option(description = "Allow a --host that other machines can reach.") boolean acknowledgeNonLoopback,
            RegistryFlag registry) {
        ProfileLauncher launcher = WebServer.launcher(!noOpen);
        new HttpFlags(port, host, acknowledgeNonLoopback, true, null).applyTo(launcher);
        registry.orWhereAskRegisters(environment).applyTo(launcher);
        launcher.bean(environment).run();
    }
}
