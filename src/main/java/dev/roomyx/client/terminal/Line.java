package dev.roomyx.client.terminal;

import static java.util.stream.Collectors.joining;

import dev.roomyx.text.DisplayWidth;
import dev.roomyx.text.SafeText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An immutable line of styled text. Control characters are neutralised on the way in, so text from a model cannot send
 * escape sequences to the terminal. Widths are in terminal cells.
 */
public final class Line {
    public static final Line EMPTY = new Line(List.of());

    /** A run of text in one style. */
    public record Span(String text, Style style) {}

    private final List<Span> spans;

    private Line(List<Span> spans) {
        this.spans = spans;
    }

    public static Line of(String text, Style style) {
        return text.isEmpty() ? EMPTY : new Line(List.of(new Span(SafeText.line(text), style)));
    }

    public static Line of(String text) {
        return of(text, Style.PLAIN);
    }

    /** Concatenates the parts into one line. */
    public static Line join(List<Line> parts) {
        return new Line(parts.stream().flatMap(part -> part.spans.stream()).toList());
    }

    public List<Span> spans() {
        return spans;
    }

    public Line add(String text, Style style) {
        return add(of(text, style));
    }

    public Line add(String text) {
        return add(of(text));
    }

    /** Returns a new line, with {@code more} after this one. */
    public Line add(Line more) {
        List<Span> all = new ArrayList<>(spans);
        all.addAll(more.spans);
        return new Line(all);
    }

    public String text() {
        return spans.size() == 1
                ? spans.get(0).text()
                : spans.stream().map(Span::text).collect(joining());
    }

    public int width() {
        return DisplayWidth.width(text());
    }

    /** Cuts to {@code width} cells, with an ellipsis if anything was cut. */
    public Line truncate(int width) {
        String text = text();
        if (DisplayWidth.fit(text, 0, width) == text.length()) {
            return this;
        }
        return width < 1
                ? EMPTY
                : slice(0, DisplayWidth.fit(text, 0, width - 1)).add("…", Style.MUTED);
    }

    /** Truncates, or pads with spaces, to exactly {@code width} cells. */
    public Line fit(int width) {
        Line cut = truncate(width);
        return cut.add(" ".repeat(Math.max(0, width - cut.width())));
    }

    /**
     * Puts this line on the left and {@code right} against the right edge. This line is truncated if both do not fit.
     */
    public Line spread(Line right, int width) {
        return right.width() == 0
                ? truncate(width)
                : fit(width - right.width() - 1).add(" ").add(right);
    }

    /** Breaks this line into lines of at most {@code width} cells, and keeps its styles. */
    public List<Line> wrap(int width) {
        return DisplayWidth.wrap(text(), Math.max(1, width)).stream()
                .map(range -> slice(range.start(), range.end()))
                .toList();
    }

    /** Returns this line with every match of {@code pattern} in reverse video. */
    public Line highlight(Pattern pattern) {
        String text = text();
        Line marked = EMPTY;
        int done = 0;
        Matcher match = pattern.matcher(text);
        while (match.find()) {
            marked = marked.add(slice(done, match.start())).add(match.group(), Style.NOTICE.with(Style.Effect.REVERSE));
            done = match.end();
        }
        return done == 0 ? this : marked.add(slice(done, text.length()));
    }

    private Line slice(int start, int end) {
        List<Span> parts = new ArrayList<>();
        int offset = 0;
        for (int i = 0; i < spans.size() && offset < end; i++) {
            Span span = spans.get(i);
            int from = Math.max(0, start - offset);
            int to = Math.min(span.text().length(), end - offset);
            if (from < to) {
                parts.add(new Span(span.text().substring(from, to), span.style()));
            }
            offset += span.text().length();
        }
        return new Line(parts);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Line line && spans.equals(line.spans);
    }

    @Override
    public int hashCode() {
        return spans.hashCode();
    }

    @Override
    public String toString() {
        return text();
    }
}
