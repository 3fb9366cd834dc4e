package dev.roomyx.host.agent;

import dev.roomyx.json.JsonObject;

/**
 * One thing that an agent was told, said or ran, or that the host noted about it.
 *
 * @param kind {@code input}, {@code message}, {@code tool}, {@code note} or {@code reset}
 * @param text the text, or the name of a tool
 * @param detail where an input came from, or the command, path or arguments of a tool
 */
public record ActivityEntry(long id, String kind, String text, String detail, String at) {

    /** The form in which the agent's owner gets it. It has no arguments of a tool, which may hold secrets. */
    JsonObject toJsonForOwner() {
        return new JsonObject()
                .put("kind", kind)
                .put(kind.equals("tool") ? "name" : "text", text)
                .put("at", at);
    }
}
