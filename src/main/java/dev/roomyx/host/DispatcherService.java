package dev.roomyx.host;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.chat.ChannelRegistry;
import dev.roomyx.host.config.CurrentConfig;
import dev.roomyx.host.config.DispatcherConfig;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.supervision.AgentSupervisor;
import dev.roomyx.json.JsonObject;
import java.util.List;
import java.util.Map;

/** Starts, stops and describes the configured dispatchers, each with its channels and the agents under it. */
final class DispatcherService {
    private final CurrentConfig config;
    private final AgentRepository agents;
    private final AgentInbox inbox;
    private final AgentSupervisor supervisor;
    private final ChannelRegistry channels;

    DispatcherService(
            CurrentConfig config,
            AgentRepository agents,
            AgentInbox inbox,
            AgentSupervisor supervisor,
            ChannelRegistry channels) {
        this.config = config;
        this.agents = agents;
        this.inbox = inbox;
        this.supervisor = supervisor;
        this.channels = channels;
    }

    /** Brings the stored dispatchers in line with the config, and marks the agents of the last host as stopped. */
    void recover() {
        for (DispatcherConfig dispatcher : config.get().dispatchers().values()) {
            agents.upsertDispatcher(dispatcher);
            supervisor.recover(dispatcher.id());
        }
    }

    /** Starts every enabled dispatcher. One that fails is marked as degraded, and the others start all the same. */
    void startEnabled() {
        for (DispatcherConfig dispatcher : config.get().dispatchers().values()) {
            if (!dispatcher.enabled()) {
                continue;
            }
            HostedAgent agent = get(dispatcher.id());
            try {
                channels.open(dispatcher, agent);
                supervisor.startDispatcher(dispatcher.id(), true);
            } catch (RoomyxException e) {
                agents.changeState(agent, AgentState.DEGRADED, e.getMessage());
            }
        }
    }

    /** Starts a dispatcher, retries its parked inputs, and describes it. */
    JsonObject start(String id) {
        channels.open(config.get().dispatcher(id), get(id));
        supervisor.startDispatcher(id, false);
        return describe(id);
    }

    /** Stops a dispatcher and all under it, and describes it. Its messages wait. */
    JsonObject stop(String id) {
        supervisor.stopDispatchers(List.of(config.get().dispatcher(id).id()));
        return describe(id);
    }

    void stopAll() {
        supervisor.stopDispatchers(config.get().dispatchers().keySet());
    }

    boolean isRunning(String id) {
        return supervisor.isRunning(id);
    }

    /** Whether the dispatcher that an agent works under is running. */
    boolean isDispatcherRunning(long agentId) {
        return supervisor.isRunning(agents.get(agentId).dispatcher());
    }

    /** The dispatcher with this id. An unknown id is an error that lists the choices. */
    HostedAgent get(String id) {
        return agents.findByName(config.get().dispatcher(id).id(), id).orElseThrow();
    }

    /** The result of the operator's {@code status} tool. */
    JsonObject status() {
        List<JsonObject> dispatchers =
                config.get().dispatchers().keySet().stream().map(this::describe).toList();
        return new JsonObject().put("pid", ProcessHandle.current().pid()).put("dispatchers", dispatchers);
    }

    private JsonObject describe(String id) {
        Map<Long, Long> pending = inbox.countPendingUnder(id);
        List<JsonObject> subordinates = agents.openUnder(id).stream()
                .filter(agent -> agent.role() != AgentRole.DISPATCHER)
                .map(agent -> describe(agent, pending))
                .toList();
        return new JsonObject()
                .put("id", id)
                .putAll(describe(get(id), pending))
                .put("channels", channels.describe(id))
                .put("parked", inbox.parkedUnder(id))
                .put("agents", subordinates);
    }

    private static JsonObject describe(HostedAgent agent, Map<Long, Long> pending) {
        return agent.toJson().put("role", agent.role().word()).put("pending", pending.getOrDefault(agent.id(), 0L));
    }
}
