package dev.roomyx.cli.flag;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.mcp.ToolNames;
import dev.roomyx.workspace.Workspace;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The flags of every command that listens. */
public record HttpFlags(
        @Option(description = "The port; 0 takes any that is free.") @Nullable
        Long port,

        @Option(description = "The address to listen on. Default: 127.0.0.1.") @Nullable
        String host,

        @Option(description = "Allow a --host that other machines can reach. Implies --require-token.")
        boolean acknowledgeNonLoopback,

        @Option(description = "Demand a bearer token: ROOMYX_TOKEN, or one made beside the registry.")
        boolean requireToken,

        @Option(description = "dotted, or underscore for clients that reject dots.") @Nullable
        String toolNames) {

    public HttpOptions options(IntSupplier defaultPort, Workspace workspace) {
        String address = requireNonNullElse(host, "127.0.0.1");
        boolean exposed = !HttpOptions.isLoopback(address);
        if (exposed && !acknowledgeNonLoopback) {
            throw new RoomyxException(
                    "--host " + address
                            + " is not loopback, so other machines could reach the server. Pass --acknowledge-non-loopback if you mean that.");
        }
        if (port != null && port > 0xFFFF) {
            throw new RoomyxException("--port must be from 0 to 65535, and is " + port + ".");
        }
        return new HttpOptions(
                address,
                port != null ? port.intValue() : defaultPort.getAsInt(),
                exposed || requireToken ? workspace.token().findOrCreate() : null,
                names());
    }

    public ToolNames names() {
        return toolNames == null ? ToolNames.DOTTED : ToolNames.parse(toolNames);
    }
}
