package dev.roomyx.manual;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The output that a page shows for a command: stdout and stderr together, as a terminal shows them.
 *
 * <p>It must equal the real output, with two exceptions. An ellipsis, {@code …}, stands for any text within a line, or
 * for any number of lines if it is alone on its line. And what differs from run to run may differ: generated ids, dates,
 * ports, durations, and the message numbers that an answer cites, which depend on the order in which seats finish.
 */
record ShownOutput(String text) {
    static final ShownOutput ANYTHING = new ShownOutput("…\n");

    private static final Pattern ID = Pattern.compile("\\b(r|cmd|pitch-1)-[a-z0-9]{6,}\\b");
    private static final Pattern VARYING = Pattern.compile(String.join(
            "|",
            ID.pattern(),
            "\\d{4}-\\d\\d(-\\d\\d(T[\\d:.-]+Z| \\d\\d:\\d\\d)?)?",
            "127\\.0\\.0\\.1:\\d+",
            "\\b\\d+(\\.\\d)? ?s\\b",
            "\\(#\\d+\\)"));

    boolean matches(String real) {
        String expected = withoutVaryingParts(text)
                .lines()
                .map(ShownOutput::patternOfLine)
                .collect(joining());
        return withoutVaryingParts(real).matches(expected);
    }

    /** For each id that the page shows, the first id of the same kind in the real output. */
    Map<String, String> realIds(String real) {
        Map<String, String> realIds = new HashMap<>();
        for (MatchResult shown : ID.matcher(text).results().toList()) {
            ID.matcher(real)
                    .results()
                    .filter(id -> id.group(1).equals(shown.group(1)))
                    .findFirst()
                    .ifPresent(id -> realIds.put(shown.group(), id.group()));
        }
        return realIds;
    }

    private static String patternOfLine(String line) {
        if (line.strip().equals("…")) {
            return "(?:.*\n)*?";
        }
        return Pattern.quote(line).replace("…", "\\E.*\\Q") + " *\n";
    }

    private static String withoutVaryingParts(String output) {
        return VARYING.matcher(output).replaceAll("<varies>");
    }
}
