package dev.roomyx.web.start;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.catalog.AgentRuntimeResolver;
import dev.roomyx.agent.catalog.AgentStatus;
import dev.roomyx.agent.catalog.AgentSurvey;
import dev.roomyx.agent.openai.ModelDiscovery;
import dev.roomyx.workspace.CommandEnvironment;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Finds the agents that can take a seat here. Looking starts their programs, so the result is kept for half a minute. */
@Service
public final class AgentChoices {
    private static final long KEPT_NANOS = Duration.ofSeconds(30).toNanos();

    /** The agents that are ready, and those that lack something. */
    record Found(List<AgentStatus> ready, List<AgentStatus> missing) {
        boolean isNone() {
            return ready.isEmpty();
        }

        /** Whether a server lists no models. Seating it unasked takes a trial call, so the form does not estimate at each key. */
        boolean hasUnlistedModel() {
            return ready.stream()
                    .anyMatch(agent -> ("openai:" + ModelDiscovery.UNLISTED_MODEL).equals(agent.refToCheck()));
        }
    }

    private final CommandEnvironment environment;
    private @Nullable Found found;
    private long foundAtNanos;

    AgentChoices(CommandEnvironment environment) {
        this.environment = environment;
    }

    synchronized Found find() {
        if (found == null || System.nanoTime() - foundAtNanos > KEPT_NANOS) {
            AgentSurvey survey = new AgentSurvey(AgentRuntimeResolver.of(
                    environment.home(), new Surroundings(environment.variables(), process -> {})));
            List<AgentStatus> all = survey.examineAll(survey.allRefs());
            found = new Found(
                    all.stream().filter(agent -> agent.refToCheck() != null).toList(),
                    all.stream()
                            .filter(agent -> agent.state() == AgentStatus.State.MISSING)
                            .toList());
            foundAtNanos = System.nanoTime();
        }
        return found;
    }
}
