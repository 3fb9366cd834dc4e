package dev.roomyx.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.client.stream.MarkdownLines;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.text.DisplayWidth;
import dev.roomyx.text.SafeText;
import java.util.List;

/** Wrapping loses nothing but spaces, no row is too wide, and Markdown lets no control character through. */
public final class WrapFuzz {
    private WrapFuzz() {}

    public static List<String> seeds() {
        return List.of(
                "plain words and averyveryverylongword",
                "中文没有空格 é 👩‍👩‍👧 🇯🇵 ❤️ 👍🏽 \u001b[2J\t",
                "# a\n> - *b* `c`\n>   1. [d](e)\n\n| a | b |\n|-|-|\n| 中 | 2 |\n\n```\nx\n```\n---\n<b>&#27;");
    }

    public static void fuzzerTestOneInput(byte[] bytes) {
        int width = 2 + bytes.length % 60;
        String body = new String(bytes, UTF_8);
        String text = SafeText.line(body);

        List<String> rows = DisplayWidth.wrap(text, width).stream()
                .map(row -> text.substring(row.start(), row.end()))
                .toList();
        assertThat(String.join("", rows).replace(" ", "")).isEqualTo(text.replace(" ", ""));
        assertThat(rows).allMatch(row -> DisplayWidth.width(row) <= width);
        assertThat(DisplayWidth.width(DisplayWidth.truncate(text, width))).isLessThanOrEqualTo(width);

        for (Line line : MarkdownLines.of(body, width)) {
            assertThat(line.text()).doesNotContainPattern("\\p{Cc}");
            assertThat(line.fit(width).width()).isEqualTo(width);
        }
    }
}
