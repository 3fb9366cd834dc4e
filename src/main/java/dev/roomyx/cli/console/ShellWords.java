package dev.roomyx.cli.console;

import dev.roomyx.error.RoomyxException;
import java.util.ArrayList;
import java.util.List;

/** Splits a console line at spaces outside quotes. A backslash is text, except before a space or a quote. */
public final class ShellWords {
    private ShellWords() {}

    public static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        StringBuilder word = null;
        char quote = 0;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (quote == 0 && Character.isWhitespace(c)) {
                words.addAll(word == null ? List.of() : List.of(word.toString()));
                word = null;
                continue;
            }
            word = word == null ? new StringBuilder() : word;
            if (escapes(line, i, quote)) {
                word.append(line.charAt(++i));
            } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
                quote = c == quote ? 0 : c;
            } else {
                word.append(c);
            }
        }
        if (quote != 0) {
            throw new RoomyxException("the quote " + quote + " is not closed.");
        }
        words.addAll(word == null ? List.of() : List.of(word.toString()));
        return words;
    }

    private static boolean escapes(String line, int index, char quote) {
        String escapable = quote == 0 ? " \"'" : quote == '"' ? "\"" : "";
        return line.charAt(index) == '\\'
                && index + 1 < line.length()
                && escapable.indexOf(line.charAt(index + 1)) >= 0;
    }
}
