package dev.roomyx.host.teammate;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * What an owner asks for in a new agent.
 *
 * @param runtime an id from {@code agents[]}; by default, the owner's
 * @param prompt its first task. Without one, nothing starts.
 * @param repo where it works, as {@link WorktreeService#prepare} reads it
 * @param replySchema a JSON schema for its replies
 */
public record SpawnRequest(
        AgentRole role,
        String namePrefix,
        @Nullable String runtime,
        @Nullable String identity,
        String intent,
        @Nullable String prompt,
        @Nullable JsonObject repo,
        @Nullable JsonObject replySchema) {

    public SpawnRequest {
        requireIntent(intent);
        if (identity != null && !identity.isBlank()) {
            requireText("identity", identity, 4_000);
        }
        if (prompt != null) {
            requirePrompt(prompt);
        }
    }

    static String requireIntent(String intent) {
        return requireText("intent", intent, 2_000);
    }

    /** Checks the length of the note with which an agent or a team is closed. */
    public static void requireNote(String note) {
        requireText("note", note, 2_000);
    }

    /** Checks the length of a prompt, and returns it. */
    public static String requirePrompt(String prompt) {
        return requireText("prompt", prompt, 20_000);
    }

    /**
     * Checks a tool's argument, and returns it.
     *
     * @throws RoomyxException if it is blank, or has more than {@code maxChars} code points
     */
    public static String requireText(String name, String text, int maxChars) {
        if (text.isBlank() || text.codePointCount(0, text.length()) > maxChars) {
            throw new RoomyxException(name + " must have from 1 to " + maxChars
                    + " characters. Put longer text in a file, and name that.");
        }
        return text;
    }
}
