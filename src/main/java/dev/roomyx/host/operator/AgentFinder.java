package dev.roomyx.host.operator;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.dispatcher.DispatcherService;
import dev.roomyx.text.SafeText;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Finds the agent that the operator names: a dispatcher's id, an agent's name, or both with a slash between them. */
@Component
public final class AgentFinder {
    private final DispatcherService dispatchers;
    private final AgentRepository agents;

    AgentFinder(DispatcherService dispatchers, AgentRepository agents) {
        this.dispatchers = dispatchers;
        this.agents = agents;
    }

    /** Returns the agent, also if it is closed. An unknown or ambiguous name is an error that lists the choices. */
    HostedAgent find(String name) {
        String[] parts = name.split("/", 2);
        List<HostedAgent> searched = dispatchers.select(parts.length == 2 ? parts[0] : null);
        List<HostedAgent> found = searched.stream()
                .flatMap(dispatcher -> agents.findByName(dispatcher.name(), parts[parts.length - 1]).stream())
                .toList();
        if (found.size() == 1) {
            return found.get(0);
        }
        if (found.isEmpty()) {
            List<HostedAgent> open = searched.stream()
                    .flatMap(dispatcher -> agents.openUnder(dispatcher.name()).stream())
                    .toList();
            throw new RoomyxException("Unknown agent \"" + name + "\". The host has: " + labels(open) + ".");
        }
        throw new RoomyxException("Several agents are named \"" + name + "\". Choose from: " + labels(found) + ".");
    }

    /** Like {@link #find}, and refuses a closed agent. */
    HostedAgent findOpen(String name) {
        HostedAgent agent = find(name);
        if (agent.state() == AgentState.CLOSED) {
            throw new RoomyxException(agent.label() + " is closed.");
        }
        return agent;
    }

    /** The open dispatchers and leaders, which can own cron jobs and workflows. With {@code null}, those of every dispatcher. */
    List<HostedAgent> owners(@Nullable String dispatcher) {
        return dispatchers.select(dispatcher).stream()
                .flatMap(selected -> agents.openUnder(selected.name()).stream())
                .filter(agent -> agent.role().isOwner())
                .toList();
    }

    private static String labels(List<HostedAgent> choices) {
        return SafeText.excerpt(choices.stream().map(HostedAgent::label).collect(Collectors.joining(", ")), 600);
    }
}
