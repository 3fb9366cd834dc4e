package dev.roomyx.debate;

import dev.roomyx.log.Person;
import dev.roomyx.log.Roster;
import org.jspecify.annotations.Nullable;

/** Makes the seat of each participant, also of one who joins in mid-run. */
public interface SeatFactory {
    /**
     * Makes a participant's seat.
     *
     * @param introduction the words with which the owner added a newcomer, or {@code null}
     */
    Seat create(Person person, Roster roster, @Nullable String introduction);
}
