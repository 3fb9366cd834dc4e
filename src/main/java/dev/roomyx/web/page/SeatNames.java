package dev.roomyx.web.page;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Person;
import java.util.Locale;

/** Makes a participant of a name that someone has typed. */
public final class SeatNames {
    private SeatNames() {}

    /** The id is the name's letters and digits, in lower case. */
    public static Person personNamed(String name) {
        String id = name.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}]+", "-")
                .replaceAll("^-|-$", "");
        if (id.isEmpty() || name.contains(",") || name.contains(":")) {
            throw new RoomyxException("A seat's name needs a letter or a digit, and can have no comma or colon.");
        }
        return new Person(id, name);
    }
}
