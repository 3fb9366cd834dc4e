package dev.roomyx.host.rooms;

import dev.roomyx.mcp.LongPollLimiter;
import dev.roomyx.mcp.McpHttpEndpoint;
import dev.roomyx.mcp.McpServers;
import dev.roomyx.mcp.ServerPorts;
import dev.roomyx.mcp.ToolTimer;
import dev.roomyx.platform.process.CloseStack;
import dev.roomyx.room.ServedRoom;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/**
 * Serves each running room on a port of its own in the host's Tomcat. The registry holds only a port for a room, so this
 * is how {@code roomyx client} and the npm package find it.
 */
@Component
public final class HostedRoomEndpoints {
    private final ServerPorts ports;
    private final LongPollLimiter waitingCalls;
    private final ToolTimer timer;
    private final Map<Integer, McpHttpEndpoint> byPort = new ConcurrentHashMap<>();

    HostedRoomEndpoints(ServerPorts ports, LongPollLimiter waitingCalls, ToolTimer timer) {
        this.ports = ports;
        this.waitingCalls = waitingCalls;
        this.timer = timer;
    }

    /** Opens a port for the room and registers it. What undoes that is added to {@code undo}. */
    void serve(ServedRoom room, CloseStack undo) {
        ServerPorts.ExtraPort port = ports.openOnLoopback(0);
        int number = port.number();
        undo.add(port::close);
        byPort.put(number, McpServers.overHttp("roomyx", room.tools(waitingCalls), timer));
        undo.add(() -> byPort.remove(number));
        undo.add(room::withdraw);
        room.register(number);
    }

    /** Whether the request is for the MCP endpoint of a hosted room. */
    public boolean serves(HttpServletRequest request) {
        return request.getRequestURI().equals("/mcp") && byPort.containsKey(request.getLocalPort());
    }

    /** Answers a request that {@link #serves} has taken. */
    public ServerResponse handle(ServerRequest request) throws IOException {
        McpHttpEndpoint endpoint = byPort.get(request.servletRequest().getLocalPort());
        return endpoint != null
                ? endpoint.handle(request)
                : McpHttpEndpoint.refuse(HttpStatus.NOT_FOUND, "The room has ended");
    }
}
