package dev.roomyx.management;

import dev.roomyx.config.ForegroundTask;
import dev.roomyx.install.Machine;
import dev.roomyx.install.SkillSyncService;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.mcp.LongPollLimiter;
import dev.roomyx.mcp.ServerPorts;
import dev.roomyx.mcp.ToolsHealthIndicator;
import dev.roomyx.registry.RegistryService;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.RoomService;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpStatelessSyncServer;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.util.List;
import org.springframework.ai.mcp.annotation.provider.tool.SyncStatelessMcpToolProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;

/** The beans of the {@code management} profile, which serves a project's rooms and skill over MCP. */
@Configuration(proxyBeanMethods = false)
@Profile("management")
class ManagementConfiguration {

    @Bean
    ProjectTools projectTools(RoomService rooms, SkillSyncService skills, Machine machine) {
        return new ProjectTools(rooms, skills, machine);
    }

    @Bean
    RoomReadTools roomReadTools(RoomService rooms, Machine machine, LongPollLimiter waitingCalls) {
        return new RoomReadTools(new ProjectRooms(rooms, machine), waitingCalls);
    }

    @Bean
    @ConditionalOnMissingBean
    RoomConvener roomConvener(RoomService rooms, Machine machine, CommandEnvironment environment) {
        return new RoomConvener(rooms, machine, environment.variables());
    }

    /** These tools spend money and show files, and any program on this machine can reach a port. So they need a token. */
    @Bean
    List<SyncToolSpecification> toolsThatNeedAToken(
            HttpOptions options,
            RoomService rooms,
            Machine machine,
            RoomConvener convener,
            LongPollLimiter waitingCalls) {
        if (options.token() == null) {
            return List.of();
        }
        List<Object> tools = List.of(
                new ConveneTools(convener, waitingCalls),
                new SeatTools(new ProjectRooms(rooms, machine), waitingCalls));
        return new SyncStatelessMcpToolProvider(tools).getToolSpecifications();
    }

    @Bean
    HealthIndicator toolsHealthIndicator(RegistryService registry) {
        return new ToolsHealthIndicator(registry::entries);
    }

    @Bean
    ForegroundTask announceManagement(
            ServerPorts ports, McpStatelessSyncServer server, CommandEnvironment environment) {
        return () -> {
            List<String> tools =
                    server.listTools().stream().map(Tool::name).sorted().toList();
            environment.print("roomyx mcp listening at " + ports.mcpUrl());
            environment.print("tools: " + String.join(", ", tools));
            environment.out().flush();
        };
    }
}
