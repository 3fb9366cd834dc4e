package dev.roomyx.mcp;

import dev.roomyx.text.Keyword;

/** How a server spells its tools in the list. It accepts both spellings in a call. */
public enum ToolNames implements Keyword {
    DOTTED,
    /** For clients that reject a dot in a name. */
    UNDERSCORE;

    public static ToolNames parse(String word) {
        return Keyword.parse(values(), word, "spelling of tool names");
    }

    String spell(String name) {
        return this == UNDERSCORE ? name.replace('.', '_') : name;
    }
}
