package dev.roomyx.cli.server;

import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.cli.flag.ConfigFlag;
import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.cli.flag.ProfileFlags;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.config.ProfileLauncher;
import dev.roomyx.config.RoomyxProfile;
import dev.roomyx.management.ManagementServer;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Workspace;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** {@code mcp}: starts the {@code management} profile, or serves its tools on stdio with no context. */
public final class McpCommand {
    /** Where to listen, and which project to serve. */
    public record Flags(HttpFlags http, ConfigFlag config, RegistryFlag registry) implements ProfileFlags {
        @Override
        public void applyTo(ProfileLauncher launcher) {
            launcher.property("roomyx.config", config.config());
            http.applyTo(launcher);
            registry.applyTo(launcher);
        }
    }

    private final CommandEnvironment environment;

    McpCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "mcp",
            description = "Give your agents tools to ask, review and read rooms.",
            help = "It serves them by the Model Context Protocol (MCP). `roomyx init` sets your agents up to start it.")
    @CommandHelp(
            examples = {"roomyx mcp --stdio"},
            commonFlags = {"--stdio", "--port"})
    void mcp(
            @Option(description = "Speak on stdin and stdout instead of HTTP, until the input ends.") boolean stdio,
            Flags flags) {
        if (!stdio) {
            flags.run(ProfileLauncher.isolated(RoomyxProfile.MANAGEMENT), environment);
            return;
        }
        Workspace workspace = flags.registry().workspace(environment);
        try (ManagementServer server = new ManagementServer(
                workspace, flags.config().file(environment), environment.machine(), environment.variables())) {
            server.serveStdio(environment.in(), environment.out(), flags.http().names());
        }
    }
}
