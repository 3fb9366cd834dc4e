package dev.roomyx.web.start;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.text.Sha256;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Remembers the latest forms that have started a room, so that a double click or a repeated request starts no second one. */
final class StartedRooms {
    private static final int REMEMBERED = 200;

    private final Map<String, String> pagesByForm = new LinkedHashMap<>();

    /** Returns the page of the room that this form has started, and starts it if it has not. A start that fails is not remembered. */
    synchronized String startOnce(String form, Supplier<String> start) {
        String page = pagesByForm.computeIfAbsent(Sha256.hex(form.getBytes(UTF_8)), digest -> start.get());
        if (pagesByForm.size() > REMEMBERED) {
            pagesByForm.remove(pagesByForm.keySet().iterator().next());
        }
        return page;
    }
}
