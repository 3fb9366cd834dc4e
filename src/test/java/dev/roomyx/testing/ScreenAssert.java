package dev.roomyx.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Size;
import dev.roomyx.text.DisplayWidth;
import java.util.List;
import org.assertj.core.api.AbstractAssert;

/** Assertions on the rows of a screen. */
public final class ScreenAssert extends AbstractAssert<ScreenAssert, List<String>> {
    private ScreenAssert(List<String> rows) {
        super(rows, ScreenAssert.class);
    }

    public static ScreenAssert assertThatScreen(List<Line> lines) {
        return new ScreenAssert(lines.stream().map(Line::text).toList());
    }

    public ScreenAssert shows(String... texts) {
        assertThat(String.join("\n", actual)).contains(texts);
        return this;
    }

    public ScreenAssert hides(String... texts) {
        assertThat(String.join("\n", actual)).doesNotContain(texts);
        return this;
    }

    public ScreenAssert hasTopLine(String... texts) {
        assertThat(actual.get(0)).contains(texts);
        return this;
    }

    public ScreenAssert hasFooter(String... texts) {
        assertThat(actual.get(actual.size() - 1)).contains(texts);
        return this;
    }

    public ScreenAssert fits(Size size) {
        assertThat(actual)
                .hasSize(size.rows())
                .allSatisfy(row -> assertThat(DisplayWidth.width(row)).isLessThanOrEqualTo(size.columns()));
        return this;
    }
}
