package dev.roomyx.host;

import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.config.CurrentConfig;
import dev.roomyx.host.inbox.InputQueries;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.EnumSet;
import java.util.function.ToLongFunction;
import org.springframework.stereotype.Component;

/** Counts the host's agents by state, and the inputs that wait or are parked. */
@Component
record HostGauges(CurrentConfig config, AgentRepository agents, InputQueries inputs) implements MeterBinder {
    @Override
    public void bindTo(MeterRegistry meters) {
        Gauge.builder("roomyx.host.inputs.pending", () -> sumOverDispatchers(this::countPending))
                .register(meters);
        Gauge.builder(
                        "roomyx.host.inputs.parked",
                        () -> sumOverDispatchers(id -> inputs.parkedUnder(id).size()))
                .register(meters);
        for (AgentState state : EnumSet.complementOf(EnumSet.of(AgentState.CLOSED))) {
            Gauge.builder("roomyx.host.agents", () -> sumOverDispatchers(id -> countAgents(id, state)))
                    .tag("state", state.word())
                    .register(meters);
        }
    }

    private long sumOverDispatchers(ToLongFunction<String> count) {
        return config.get().dispatchers().keySet().stream().mapToLong(count).sum();
    }

    private long countPending(String dispatcher) {
        return inputs.countPendingUnder(dispatcher).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    private long countAgents(String dispatcher, AgentState state) {
        return agents.openUnder(dispatcher).stream()
                .filter(agent -> agent.state() == state)
                .count();
    }
}
