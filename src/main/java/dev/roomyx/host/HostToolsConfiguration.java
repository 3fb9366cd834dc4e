package dev.roomyx.host;

import dev.roomyx.host.rooms.HostedRoomEndpoints;
import dev.roomyx.mcp.TokenCheck;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import org.springframework.web.servlet.function.RequestPredicates;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** The routes to the host's MCP servers, and who may use them. */
@Configuration(proxyBeanMethods = false)
@Profile("host")
class HostToolsConfiguration {
    /** A hosted room's own port leads to that room and to nothing else. */
    @Bean
    RouterFunction<ServerResponse> mcpRoutes(HostedRoomEndpoints rooms, RoleToolRoutes roles) {
        return RouterFunctions.route(request -> rooms.serves(request.servletRequest()), rooms::handle)
                .andRoute(RequestPredicates.path("/mcp/**"), roles::handle);
    }

    /** A hosted room needs no token, like a room that {@code roomyx run} serves. */
    @Bean
    TokenCheck tokenCheck(HostedRoomEndpoints rooms, AgentTokens tokens) {
        return (request, token) -> rooms.serves(request) || tokens.isOperator(token) || tokens.agentOf(token) != null;
    }
}
