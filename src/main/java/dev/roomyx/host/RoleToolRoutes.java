package dev.roomyx.host;

import static java.util.Objects.requireNonNull;

import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.chat.ChannelRegistry;
import dev.roomyx.host.cron.CronTools;
import dev.roomyx.host.rooms.HostedRoomTools;
import dev.roomyx.host.team.LeaderTools;
import dev.roomyx.host.team.TeamTools;
import dev.roomyx.host.teammate.MemberTools;
import dev.roomyx.host.teammate.TeammateTools;
import dev.roomyx.host.workflow.WorkflowTools;
import dev.roomyx.mcp.LongPollLimiter;
import dev.roomyx.mcp.McpEndpoint;
import dev.roomyx.mcp.McpRoutes;
import dev.roomyx.mcp.ToolNames;
import dev.roomyx.mcp.Toolbox;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Who may list and call which tools. A token decides the caller, and the caller's role decides the rest. */
final class RoleToolRoutes implements McpRoutes {
    private static final String OPERATOR = "operator";
    private static final String CHANNEL = "channel";

    private final AgentTokens badges;
    private final AgentRepository roll;
    private final Map<AgentRole, Map<String, List<Object>>> tools;
    private final OperatorTools operatorTools;
    private final ChannelRegistry channels;
    private final ObjLongConsumer<String> timer;
    private final Map<String, McpEndpoint> endpoints = new ConcurrentHashMap<>();

    RoleToolRoutes(Host host, LongPollLimiter waiting, ObjLongConsumer<String> timer) {
        Services services = host.services();
        this.badges = host.badges();
        this.roll = services.roll();
        this.channels = host.channels();
        this.timer = timer;
        this.operatorTools = new OperatorTools(host, waiting);
        List<Object> owning = List.of(
                new TeammateTools(services.teammates(), services.directory(), services.activity(), host::capabilities),
                new WorkflowTools(services.workflows()));
        List<Object> cron = List.of(new CronTools(services.cron()));
        this.tools = Map.of(
                AgentRole.DISPATCHER,
                        Map.of(
                                "teammate",
                                owning,
                                "cron",
                                cron,
                                "team",
                                List.of(new TeamTools(services.teams(), services.teammates(), services.directory())),
                                "room",
                                List.of(new HostedRoomTools(services.rooms()))),
                AgentRole.LEADER,
                        Map.of("teammate", owning, "cron", cron, "team", List.of(new LeaderTools(services.teams()))),
                AgentRole.MEMBER,
                        Map.of("teammate", List.of(new MemberTools(services.teammates(), services.directory()))));
    }

    static List<String> serversOf(AgentRole role) {
        return switch (role) {
            case DISPATCHER -> List.of(CHANNEL, "teammate", "team", "cron", "room");
            case LEADER -> List.of(CHANNEL, "teammate", "team", "cron");
            case MEMBER -> List.of("teammate");
            case WORKFLOW -> List.of();
        };
    }

    @Override
    public boolean admits(@Nullable String token) {
        return badges.isOperator(token) || badges.holder(token) != null;
    }

    /** An agent calls {@code /<server>}. The operator calls {@code /operator}, or {@code /team/<dispatcher>} in that dispatcher's name. */
    @Override
    public @Nullable Route route(String path, @Nullable String token) {
        if (badges.isOperator(token)) {
            if (path.startsWith("/team/")) {
                String dispatcher = path.substring("/team/".length());
                return roll.named(dispatcher, dispatcher)
                        .map(agent -> route(agent, "team"))
                        .orElse(null);
            }
            return path.equals("/" + OPERATOR)
                    ? new Route(endpoint(OPERATOR, OPERATOR, List.of(operatorTools)), OPERATOR)
                    : null;
        }
        HostedAgent caller = badges.holder(token);
        return caller == null || path.isEmpty() || !serversOf(caller.role()).contains(path.substring(1))
                ? null
                : route(caller, path.substring(1));
    }

    private Route route(HostedAgent caller, String server) {
        if (server.equals(CHANNEL)) {
            return new Route(
                    endpoint(CHANNEL + " " + caller.dispatcher(), server, channels.toolsOf(caller.dispatcher())),
                    caller);
        }
        return new Route(
                endpoint(
                        caller.role() + " " + server,
                        server,
                        requireNonNull(requireNonNull(tools.get(caller.role())).get(server))),
                caller);
    }

    private McpEndpoint endpoint(String key, String name, List<Object> objects) {
        return endpoints.computeIfAbsent(
                key,
                missing -> new McpEndpoint(
                        name,
                        new Toolbox(
                                objects,
                                List.of(),
                                ToolNames.DOTTED,
                                (tool, nanos) -> timer.accept(name + "." + tool, nanos))));
    }
}
