package dev.roomyx.platform.process;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WindowsCommandLineTest {
    /** The examples of Microsoft's "Parsing C command-line arguments". */
    @Test
    void aLineIsSplitAsMicrosoftDocuments() {
        assertThat(WindowsCommandLine.split("\"a b c\" d e")).containsExactly("a b c", "d", "e");
        assertThat(WindowsCommandLine.split("\"ab\\\"c\" \"\\\\\" d")).containsExactly("ab\"c", "\\", "d");
        assertThat(WindowsCommandLine.split("a\\\\\\b d\"e f\"g h")).containsExactly("a\\\\\\b", "de fg", "h");
        assertThat(WindowsCommandLine.split("a\\\\\\\"b c d")).containsExactly("a\\\"b", "c", "d");
        assertThat(WindowsCommandLine.split("a\\\\\\\\\"b c\" d e")).containsExactly("a\\\\b c", "d", "e");
        assertThat(WindowsCommandLine.split("a\"b\"\" c d")).containsExactly("ab\" c d");
    }

    @Test
    void whatIsQuotedIsSplitBackUnchanged() {
        Random random = new Random(1);
        String alphabet = "\"\\ \t\na%";
        for (int trial = 0; trial < 5_000; trial++) {
            List<String> arguments = Stream.generate(() -> random.ints(random.nextInt(7), 0, alphabet.length())
                            .mapToObj(index -> alphabet.substring(index, index + 1))
                            .collect(joining()))
                    .limit(3)
                    .toList();
            String line = arguments.stream().map(WindowsCommandLine::quote).collect(joining(" "));
            assertThat(WindowsCommandLine.split(line)).as(line).isEqualTo(arguments);
        }
    }
}
