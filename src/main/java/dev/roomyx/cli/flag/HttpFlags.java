package dev.roomyx.cli.flag;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.cli.binding.SharedFlags;
import dev.roomyx.config.ProfileLauncher;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.mcp.HttpProperties;
import dev.roomyx.mcp.ToolNames;
import dev.roomyx.workspace.Workspace;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The flags of every command that listens. */
@SharedFlags(heading = "The MCP server")
public record HttpFlags(
        @Option(
                description =
                        "The port, up to 65535, or 0 for any free one. Default: 4320 for mcp, the config's defaultPort or 4319 for serve, and otherwise 0.")
        @Nullable
        Long port,

        @Option(description = "The address to listen on. Default: 127.0.0.1.") @Nullable
        String host,

        @Option(description = "Allow a --host that other machines can reach. Implies --require-token.")
        boolean acknowledgeNonLoopback,

        @Option(
                description =
                        "Make clients send a bearer token: ROOMYX_TOKEN, or else one that roomyx saves beside the registry. ask and review always do.")
        boolean requireToken,

        @Option(
                description =
                        "How tools are named: dotted, or underscore for clients that reject dots. Default: dotted.")
        @Nullable
        String toolNames) {

    /** Sets the properties that the flags stand for. */
    public void applyTo(ProfileLauncher launcher) {
        launcher.property("server.port", checkedPort())
                .property("server.address", host)
                .property("roomyx.http.acknowledge-non-loopback", acknowledgeNonLoopback)
                .property("roomyx.http.require-token", requireToken)
                .property("roomyx.http.tool-names", toolNames == null ? null : names());
    }

    /** Returns the same flags with {@code --require-token}. */
    public HttpFlags requiringToken() {
        return new HttpFlags(port, host, acknowledgeNonLoopback, true, toolNames);
    }

    /** The options of a server that takes any free port unless one is named. */
    public HttpOptions options(Workspace workspace) {
        return new HttpProperties(acknowledgeNonLoopback, requireToken, names())
                .toOptions(
                        List.of(requireNonNullElse(host, "127.0.0.1")),
                        requireNonNullElse(checkedPort(), 0),
                        workspace.token());
    }

    private @Nullable Integer checkedPort() {
        if (port != null && port > 0xFFFF) {
            throw new RoomyxException("--port must be from 0 to 65535, and is " + port + ".");
        }
        return port == null ? null : port.intValue();
    }

    public ToolNames names() {
        return toolNames == null ? ToolNames.DOTTED : ToolNames.parse(toolNames);
    }
}
