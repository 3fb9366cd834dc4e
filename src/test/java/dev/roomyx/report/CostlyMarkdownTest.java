package dev.roomyx.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CostlyMarkdownTest {

    static Stream<Named<String>> costly() {
        String address = "[a]: http://" + "a".repeat(10_000) + "\n\n";
        return Stream.of(
                Named.of(
                        "a wide table of short rows",
                        "|a".repeat(1_000) + "\n" + "|-".repeat(1_000) + "\n" + "|x\n".repeat(1_000)),
                Named.of("a long address in many links", address + "[a] ".repeat(400)),
                Named.of("a long address in many images", address + "![a] ".repeat(400)),
                Named.of("lazy lines in nested quotes", "> ".repeat(19) + "a\n".repeat(10_000)),
                Named.of("lists with long numbers", "999999999. ".repeat(15) + "a".repeat(10_000)),
                Named.of("nested emphasis", "*a ".repeat(5_000) + "b" + " a*".repeat(5_000)),
                Named.of("nested brackets", "![".repeat(5_000) + "](1. ".repeat(5_000)),
                Named.of("declarations that are never closed", "a <![CDATA[".repeat(5_000)));
    }

    @ParameterizedTest
    @MethodSource("costly")
    void itIsShownAsItWasWritten(String body) {
        assertThat(Markup.HTML.render(body)).startsWith("<pre><code>");
        RenderFuzz.assertEveryViewIsCheap(body);
    }

    @Test
    void ordinaryUsesOfTheSameFormsAreRendered() {
        String body = """
                | a | b |
                |---|---|
                | 1 |

                > 10. one [ref]
                lazy [ref] <!-- note -->
                >     - two

                [ref]: https://example.org/a/long/path/to/a/page
                """;
        assertThat(Markup.HTML.render(body.repeat(20)))
                .contains("<table>", "<blockquote>", "href=\"https://example.org");
    }
}
