package dev.roomyx.client.stream;

import dev.roomyx.client.model.StreamMarker;
import dev.roomyx.client.model.TaggedMessage;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.report.MessageTag;
import dev.roomyx.terminal.Line;
import dev.roomyx.terminal.Style;
import dev.roomyx.text.Timestamps;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Turns the window into rows. A body is wrapped once for each width. */
public final class MessageLayout {
    /** A row of the stream, which belongs to the message {@code seq}. */
    public record Row(long seq, Line line, boolean header) {}

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);
    private static final DateTimeFormatter DATE_AND_TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT);

    /** Longer lines are hard to read. */
    private static final int MAX_TEXT_WIDTH = 110;

    private record Block(List<Row> named, List<Row> continued) {}

    private final Clock clock;
    private IdentityHashMap<TaggedMessage, Block> blocks = new IdentityHashMap<>();
    private int laidOutWidth;
    private int laidOutPeople;

    MessageLayout(Clock clock) {
        this.clock = clock;
    }

    List<Row> rows(MessageWindow window, List<StreamMarker> markers, Roster roster, int columns) {
        int width = Math.max(8, Math.min(columns, MAX_TEXT_WIDTH));
        IdentityHashMap<TaggedMessage, Block> earlier =
                width == laidOutWidth && roster.size() == laidOutPeople ? blocks : new IdentityHashMap<>();
        blocks = new IdentityHashMap<>();
        laidOutWidth = width;
        laidOutPeople = roster.size();
        Deque<StreamMarker> due = new ArrayDeque<>(markers.stream()
                .filter(marker -> marker.afterSeq() >= window.low())
                .sorted(Comparator.comparingLong(StreamMarker::afterSeq))
                .toList());
        List<Row> rows = new ArrayList<>();
        String speaker = "";
        for (TaggedMessage post : window.posts()) {
            while (!due.isEmpty() && due.getFirst().afterSeq() < post.seq()) {
                addMarker(rows, due.removeFirst(), post.seq(), width);
                speaker = "";
            }
            Block block = earlier.containsKey(post) ? earlier.get(post) : block(post, roster, width);
            blocks.put(post, block);
            String author = roster.idOf(post.message().from());
            rows.addAll(author.equals(speaker) ? block.continued() : block.named());
            speaker = author;
        }
        if (window.isAtEnd()) {
            due.forEach(marker -> addMarker(rows, marker, window.lastSeq() + 1, width));
        }
        return rows;
    }

    private static void addMarker(List<Row> rows, StreamMarker marker, long seq, int width) {
        Line.of("— " + marker.text() + " —", marker.style())
                .wrap(width)
                .forEach(line -> rows.add(new Row(seq, line, false)));
        rows.add(new Row(seq, Line.EMPTY, false));
    }

    private Block block(TaggedMessage post, Roster roster, int width) {
        Message message = post.message();
        List<Row> body = new ArrayList<>();
        MarkdownLines.of(message.body(), width - 2)
                .forEach(line -> body.add(new Row(post.seq(), Line.of("  ").add(line), false)));
        body.add(new Row(post.seq(), Line.EMPTY, false));
        String label = MessageTag.label(message);
        Line tag = Line.of(label, Palette.label(message))
                .add(post.tag().substring(Math.min(label.length(), post.tag().length())), Style.MUTED);
        Line name = Line.of(
                roster.nameOf(message.from()),
                Palette.person(message.from(), roster).bold());
        Line stamp = Line.of("#" + post.seq() + time(message), Style.MUTED);
        return new Block(
                headed(post, name.add("  ").add(tag).spread(stamp, width), body),
                headed(post, Line.of("  ").add(tag).spread(stamp, width), body));
    }

    private static List<Row> headed(TaggedMessage post, Line header, List<Row> body) {
        return Stream.concat(Stream.of(new Row(post.seq(), header, true)), body.stream())
                .toList();
    }

    private String time(Message message) {
        Instant written = Timestamps.parse(message.ts());
        if (written == null) {
            return "";
        }
        ZonedDateTime local = written.atZone(clock.getZone());
        return " " + (local.toLocalDate().equals(LocalDate.now(clock)) ? TIME : DATE_AND_TIME).format(local);
    }
}
