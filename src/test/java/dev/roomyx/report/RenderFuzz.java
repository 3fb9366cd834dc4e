package dev.roomyx.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.client.stream.MarkdownLines;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.testing.Allocations;
import dev.roomyx.text.SafeMarkdown;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** No text makes a renderer fail, or costs it far more memory or output than the text's size. */
public final class RenderFuzz {
    /** An empty cell of a table is one character, and a whole element in HTML. */
    private static final int OUTPUT_FOR_EACH_CHAR = 30;

    private static final int ALLOCATION_FOR_EACH_CHAR = 20_000;
    private static final int FREE_CHARS = 2_000;
    private static final int REPEATED_TO_CHARS = 2_000;

    private RenderFuzz() {}

    public static List<String> seeds() {
        return List.of(
                "a|b|c\n-|-|-\n\0|x\n",
                "[a]: http://example.org/a\n\n\0[a] ![a] ",
                "> 1. - \0a\n",
                "\0*a \0b\0 a*",
                "# a\n```java\n\0x\n\0```\n<b>&#27;<![CDATA[");
    }

    /** The costly inputs are long repetitions, which a fuzzer does not find. So every other NUL-separated part is repeated. */
    public static void fuzzerTestOneInput(byte[] bytes) {
        StringBuilder body = new StringBuilder();
        String[] parts = new String(bytes, UTF_8).split("\0", 5);
        for (int i = 0; i < parts.length; i++) {
            boolean repeats = i % 2 == 1 && !parts[i].isEmpty();
            body.append(parts[i].repeat(repeats ? 1 + REPEATED_TO_CHARS / parts[i].length() : 1));
        }
        assertEveryViewIsCheap(body.toString());
    }

    static void assertEveryViewIsCheap(String body) {
        List<UnaryOperator<String>> views = List.of(
                Markup.HTML::render,
                Markup.HTML::inline,
                Markup.MARKDOWN::quote,
                SafeMarkdown::plainText,
                text -> MarkdownLines.of(text, 78).stream().map(Line::text).collect(Collectors.joining("\n")));
        long size = body.length() + FREE_CHARS;
        for (UnaryOperator<String> view : views) {
            assertThat((long) view.apply(body).length()).isLessThan(OUTPUT_FOR_EACH_CHAR * size);
            // The first call may have loaded classes, so the second is the one that is measured.
            assertThat(Allocations.of(() -> view.apply(body))).isLessThan(ALLOCATION_FOR_EACH_CHAR * size);
        }
    }
}
