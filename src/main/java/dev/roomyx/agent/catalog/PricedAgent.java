package dev.roomyx.agent.catalog;

import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Price;
import dev.roomyx.agent.Usage;
import org.jspecify.annotations.Nullable;

/**
 * An agent that can take a seat.
 *
 * @param price what its tokens cost where it does not report that itself, or {@code null} if its config does not say
 */
public record PricedAgent(AgentRuntime runtime, @Nullable Price price) {
    /** The usage with its cost, if that is known. */
    public Usage priced(Usage usage) {
        return price == null ? usage : price.applyTo(usage);
    }
}
