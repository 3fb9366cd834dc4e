package dev.roomyx.web.room;

import dev.roomyx.log.Roster;
import java.util.Locale;

/**
 * Who wrote something, as a page shows them.
 *
 * @param colour a class of the style sheet. The colours go round after eight seats.
 */
record Author(String id, String name, String colour) {
    static final int COLOURS = 8;

    static Author of(String from, Roster roster) {
        String id = roster.idOf(from);
        if (id.equals(Roster.OWNER)) {
            return new Author(id, "You", "seat-owner");
        }
        int place = roster.ids().indexOf(id);
        return new Author(id, roster.nameOf(from), place < 0 ? "seat-none" : "seat-" + place % COLOURS);
    }

    String initial() {
        return name.isEmpty() ? "" : Character.toString(name.codePointAt(0)).toUpperCase(Locale.ROOT);
    }
}
