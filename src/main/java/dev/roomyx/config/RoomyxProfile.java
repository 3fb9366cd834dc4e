package dev.roomyx.config;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.Keyword;
import java.util.List;
import java.util.stream.Stream;

/** The modes of the application. Exactly one is active in a context, beside any profiles of the user's own. */
public enum RoomyxProfile implements Keyword {
    /** Serves one room over MCP. */
    ROOM,
    /** Serves a project's rooms and skill over MCP. */
    MANAGEMENT,
    /** Keeps dispatchers and their teammates on call. */
    HOST,
    /** Shows a room in the terminal. */
    CLIENT,
    /** Runs the commands in an interactive console. */
    CLI;

    /** The modes among some profile names. */
    public static List<RoomyxProfile> among(List<String> names) {
        return Stream.of(values())
                .filter(profile -> names.contains(profile.word()))
                .toList();
    }

    /**
     * The one mode among the active profiles.
     *
     * @throws RoomyxException if there is none, or more than one
     */
    public static RoomyxProfile requireOne(List<String> names) {
        List<RoomyxProfile> modes = among(names);
        if (modes.size() == 1) {
            return modes.get(0);
        }
        String active = String.join(",", names);
        if (modes.size() > 1) {
            throw new RoomyxException("The profiles " + active + " name more than one mode. Start a process for each.");
        }
        String problem = names.isEmpty() ? "No profile is active." : "Unknown profile \"" + active + "\".";
        throw new RoomyxException(problem + " Use room, management, host, client or cli.");
    }
}
