package dev.roomyx.host;

import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.chat.ChannelsChangedEvent;
import dev.roomyx.host.operator.OperatorTools;
import dev.roomyx.mcp.McpHttpEndpoint;
import dev.roomyx.mcp.McpServers;
import dev.roomyx.mcp.TokenCheck;
import dev.roomyx.mcp.ToolTimer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/**
 * Routes a request to one of the host's MCP servers. The token tells who calls, and the caller's role tells which
 * servers and tools exist for them. Any other path is not found.
 */
@Component
final class RoleToolRoutes {
    private static final String OPERATOR = "operator";
    private static final String TEAM_OF_DISPATCHER = "team/";

    private final AgentTokens tokens;
    private final AgentRepository agents;
    private final RoleTools roleTools;
    private final OperatorTools operatorTools;
    private final ToolTimer timer;
    private final Map<String, McpHttpEndpoint> servers = new ConcurrentHashMap<>();

    RoleToolRoutes(
            AgentTokens tokens,
            AgentRepository agents,
            RoleTools roleTools,
            OperatorTools operatorTools,
            ToolTimer timer) {
        this.tokens = tokens;
        this.agents = agents;
        this.roleTools = roleTools;
        this.operatorTools = operatorTools;
        this.timer = timer;
    }

    /** An agent calls {@code /mcp/<server>}. */
    ServerResponse handle(ServerRequest request) throws IOException {
        String name = request.servletRequest().getServletPath().replaceFirst("^/mcp/?", "");
        String token = TokenCheck.tokenOf(request.servletRequest());
        if (tokens.isOperator(token)) {
            return handleOperator(request, name);
        }
        HostedAgent caller = tokens.agentOf(token);
        if (caller == null || !RoleTools.serversOf(caller.role()).contains(name)) {
            return notFound();
        }
        return serverFor(caller, name).handle(request, caller);
    }

    /** The operator calls {@code /mcp/operator}, or {@code /mcp/team/<dispatcher>} in that dispatcher's name. */
    private ServerResponse handleOperator(ServerRequest request, String name) throws IOException {
        if (name.equals(OPERATOR)) {
            return server(OPERATOR, OPERATOR, operatorTools::all).handle(request);
        }
        if (!name.startsWith(TEAM_OF_DISPATCHER)) {
            return notFound();
        }
        String id = name.substring(TEAM_OF_DISPATCHER.length());
        HostedAgent dispatcher = agents.findByName(id, id).orElse(null);
        return dispatcher == null ? notFound() : serverFor(dispatcher, "team").handle(request, dispatcher);
    }

    @EventListener
    void onChannelsChanged(ChannelsChangedEvent event) {
        servers.remove(RoleTools.CHANNEL + " of " + event.dispatcher());
    }

    /** All agents of a role share a server, except that each dispatcher's channels bring tools of their own. */
    private McpHttpEndpoint serverFor(HostedAgent caller, String name) {
        String sharedBy = name.equals(RoleTools.CHANNEL)
                ? caller.dispatcher()
                : caller.role().word();
        return server(name + " of " + sharedBy, name, () -> roleTools.toolsOn(name, caller));
    }

    private McpHttpEndpoint server(String key, String name, Supplier<List<Object>> tools) {
        return servers.computeIfAbsent(
                key,
                missing ->
                        McpServers.overHttp(name, tools.get(), (tool, time) -> timer.record(name + "." + tool, time)));
    }

    private static ServerResponse notFound() {
        return McpHttpEndpoint.refuse(HttpStatus.NOT_FOUND, "Not found: this caller has no MCP server at this path");
    }
}
