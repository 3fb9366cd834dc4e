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
                if (word != null) {
                    words.add(word.toString());
                }
                word = null;
                continue;
            }
            if (word == null) {
                word = new StringBuilder();
            }
            if (escapes(line, i, quote)) {
                word.append(line.charAt(++i));
            } else if (c == quote) {
                quote = 0;
            } else if (quote == 0 && (c == '"' || c == '\'')) {
                quote = c;
            } else {
                word.append(c);
            }
        }
        if (quote != 0) {
            throw new RoomyxException("the quote " + quote + " is not closed.");
        }
        if (word != null) {
            words.add(word.toString());
        }
        return words;
    }

    private static boolean escapes(String line, int index, char quote) {
        String escapable = switch (quote) {
            case 0 -> " \"'";
            case '"' -> "\"";
            default -> "";
        };
        return line.charAt(index) == '\\'
                && index + 1 < line.length()
                && escapable.indexOf(line.charAt(index + 1)) >= 0;
    }
}
