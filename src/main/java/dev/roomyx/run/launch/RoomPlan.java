package dev.roomyx.run.launch;

import dev.roomyx.log.Person;
import java.util.List;

/**
 * How a person wants a new room or review to be held.
 *
 * @param seats the participants, or none for the usual ones with the project's default agents
 * @param context text that every seat gets, or an empty string
 */
public record RoomPlan(List<Seat> seats, String context, Bounds bounds) {

    /**
     * One participant.
     *
     * @param agent a ref as {@code --agent} takes it, {@code outside}, or an empty string for the default
     * @param persona a name from the library, or an empty string
     */
    public record Seat(Person person, String agent, String persona) {}
}
