package dev.roomyx.platform.process;

import java.util.ArrayList;
import java.util.List;

/**
 * Converts between arguments and the single line that Windows gives a program, by the rules of Microsoft's C runtime. Quotes
 * group words, and backslashes are plain text unless they come right before a quote.
 */
final class WindowsCommandLine {
    private WindowsCommandLine() {}

    /** Returns the argument in quotes, written so that a program reads it back unchanged. */
    static String quote(String argument) {
        StringBuilder quoted = new StringBuilder("\"");
        int backslashes = 0;
        for (int i = 0; i < argument.length(); i++) {
            char character = argument.charAt(i);
            if (character == '"') {
                quoted.append("\\".repeat(backslashes + 1));
            }
            quoted.append(character);
            backslashes = character == '\\' ? backslashes + 1 : 0;
        }
        return quoted.append("\\".repeat(backslashes)).append('"').toString();
    }

    /** Returns the arguments in a line that does not begin with the program's name. */
    static List<String> split(String line) {
        List<String> arguments = new ArrayList<>();
        int index = 0;
        while (index < line.length()) {
            if (isSeparator(line.charAt(index))) {
                index++;
            } else {
                StringBuilder argument = new StringBuilder();
                index = readArgument(line, index, argument);
                arguments.add(argument.toString());
            }
        }
        return arguments;
    }

    /** Appends the argument that begins at {@code start}, and returns the index after it. */
    private static int readArgument(String line, int start, StringBuilder argument) {
        boolean inQuotes = false;
        int index = start;
        while (index < line.length() && (inQuotes || !isSeparator(line.charAt(index)))) {
            char character = line.charAt(index);
            if (character == '\\') {
                index = readBackslashes(line, index, argument);
            } else if (inQuotes && line.startsWith("\"\"", index)) {
                argument.append('"');
                index += 2;
            } else if (character == '"') {
                inQuotes = !inQuotes;
                index++;
            } else {
                argument.append(character);
                index++;
            }
        }
        return index;
    }

    /** Before a quote, each pair of backslashes stands for one, and a backslash that is left over makes the quote text. */
    private static int readBackslashes(String line, int start, StringBuilder argument) {
        int end = start;
        while (line.startsWith("\\", end)) {
            end++;
        }
        int count = end - start;
        if (!line.startsWith("\"", end)) {
            argument.append("\\".repeat(count));
            return end;
        }
        argument.append("\\".repeat(count / 2));
        if (count % 2 == 0) {
            return end;
        }
        argument.append('"');
        return end + 1;
    }

    private static boolean isSeparator(char character) {
        return character == ' ' || character == '\t';
    }
}
