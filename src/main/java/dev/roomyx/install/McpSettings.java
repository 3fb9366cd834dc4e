package dev.roomyx.install;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The format of a file in which an agent lists its MCP servers. An entry is inserted into the text, so that comments
 * and layout are kept. Both methods throw {@code RoomyxException} for text that they cannot parse.
 */
interface McpSettings {
    String SERVER = "roomyx";

    /** The {@code command} of the roomyx entry: {@code null} if there is no entry, and empty if it has none. */
    @Nullable
    String commandIn(String text);

    /** The text with an entry that starts {@code command}. */
    String withEntry(String text, List<String> command);
}
