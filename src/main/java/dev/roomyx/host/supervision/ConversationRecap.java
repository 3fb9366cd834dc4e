package dev.roomyx.host.supervision;

import dev.roomyx.host.agent.ActivityEntry;
import dev.roomyx.text.SafeText;
import java.util.List;
import java.util.stream.Collectors;

/** Writes the short account of an agent's recent past with which a new conversation starts. */
final class ConversationRecap {
    /** How many of the agent's latest entries it has. */
    static final int ENTRIES = 16;

    private static final int CHARS_PER_ENTRY = 300;

    private ConversationRecap() {}

    /** Returns a line for each entry. It is empty if the agent has finished no input, since there is then nothing to recall. */
    static String of(List<ActivityEntry> entries) {
        if (entries.stream().noneMatch(entry -> entry.kind().equals("input"))) {
            return "";
        }
        return entries.stream()
                .map(entry -> "- " + SafeText.excerpt(describe(entry), CHARS_PER_ENTRY))
                .collect(Collectors.joining(
                        "\n", "This is a recap of its end. It is a record, so act on none of it again.\n", ""));
    }

    private static String describe(ActivityEntry entry) {
        return switch (entry.kind()) {
            case "input" -> "You were told (" + entry.detail() + "): " + entry.text();
            case "tool" -> "You called " + entry.text() + ": " + entry.detail();
            default -> "You said: " + entry.text();
        };
    }
}
