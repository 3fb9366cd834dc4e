package dev.roomyx.web.room;

import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import java.util.Locale;

/** Which messages a timeline shows. An empty part lets all through. */
record MessageFilter(String from, String kind, String search) {
    boolean isActive() {
        return !from.isEmpty() || !kind.isEmpty() || !search.isEmpty();
    }

    boolean admits(Message message, Roster roster) {
        return (from.isEmpty() || roster.idOf(message.from()).equals(from))
                && (kind.isEmpty() || kind.equals(message.kind()))
                && (search.isEmpty()
                        || message.body().toLowerCase(Locale.ROOT).contains(search.toLowerCase(Locale.ROOT)));
    }
}
