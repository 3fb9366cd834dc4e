package dev.roomyx.host;

import dev.roomyx.host.cron.CronTools;
import dev.roomyx.host.operator.AgentFinder;
import dev.roomyx.host.operator.AgentTools;
import dev.roomyx.host.operator.ApprovalTools;
import dev.roomyx.host.operator.HostTools;
import dev.roomyx.host.operator.InputTools;
import dev.roomyx.host.operator.JobTools;
import dev.roomyx.host.operator.LocalChatTools;
import dev.roomyx.host.operator.OperatorTools;
import dev.roomyx.host.rooms.HostedRoomEndpoints;
import dev.roomyx.host.rooms.HostedRoomTools;
import dev.roomyx.host.team.LeaderTools;
import dev.roomyx.host.team.TeamTools;
import dev.roomyx.host.teammate.MemberTools;
import dev.roomyx.host.teammate.TeammateTools;
import dev.roomyx.host.workflow.WorkflowTools;
import dev.roomyx.mcp.TokenCheck;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Profile;
import org.springframework.web.servlet.function.RequestPredicates;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** The host's {@code @McpTool} beans, and the routes that decide who may call which. */
@Configuration(proxyBeanMethods = false)
@Profile("host")
@Import({
    AgentFinder.class,
    HostTools.class,
    LocalChatTools.class,
    AgentTools.class,
    InputTools.class,
    JobTools.class,
    ApprovalTools.class,
    OperatorTools.class,
    TeammateTools.class,
    MemberTools.class,
    TeamTools.class,
    LeaderTools.class,
    CronTools.class,
    WorkflowTools.class,
    HostedRoomTools.class,
    RoleTools.class,
    RoleToolRoutes.class
})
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
