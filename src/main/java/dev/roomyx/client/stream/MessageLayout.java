package dev.roomyx.client.stream;

import dev.roomyx.client.model.StreamMarker;
import dev.roomyx.client.model.TaggedMessage;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Style;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.report.MessageTag;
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

/**
 * Lays the messages of a {@link MessageWindow} out as lines. It caches each message's lines until the width or the
 * roster changes.
 */
public final class MessageLayout {
    /**
     * One line of the stream.
     *
     * @param seq the message that the line belongs to; for a marker, the message after it
     * @param header whether it is the message's first line, with the author, tag and time
     */
    public record StreamLine(long seq, Line line, boolean header) {}

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);
    private static final DateTimeFormatter DATE_AND_TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT);

    /** Longer lines are hard to read. */
    private static final int MAX_TEXT_WIDTH = 110;

    /** A message's lines in both forms. The author's name is left out after a message of the same author. */
    private record MessageLines(List<StreamLine> withName, List<StreamLine> withoutName) {}

    private final Clock clock;
    private IdentityHashMap<TaggedMessage, MessageLines> cache = new IdentityHashMap<>();
    private int laidOutWidth;
    private int laidOutPeople;

    MessageLayout(Clock clock) {
        this.clock = clock;
    }

    /** Lays out every message in the window, with the markers between them. */
    List<StreamLine> rows(MessageWindow window, List<StreamMarker> markers, Roster roster, int columns) {
        int width = Math.max(8, Math.min(columns, MAX_TEXT_WIDTH));
        if (width != laidOutWidth || roster.size() != laidOutPeople) {
            cache.clear();
        }
        // Only the messages that are still in the window are carried over into the new cache.
        IdentityHashMap<TaggedMessage, MessageLines> earlier = cache;
        cache = new IdentityHashMap<>();
        laidOutWidth = width;
        laidOutPeople = roster.size();
        Deque<StreamMarker> markersLeft = new ArrayDeque<>(markers.stream()
                .filter(marker -> marker.afterSeq() >= window.low())
                .sorted(Comparator.comparingLong(StreamMarker::afterSeq))
                .toList());
        List<StreamLine> rows = new ArrayList<>();
        String speaker = "";
        for (TaggedMessage tagged : window.messages()) {
            while (!markersLeft.isEmpty() && markersLeft.getFirst().afterSeq() < tagged.seq()) {
                addMarker(rows, markersLeft.removeFirst(), tagged.seq(), width);
                speaker = "";
            }
            MessageLines lines = earlier.containsKey(tagged) ? earlier.get(tagged) : layOut(tagged, roster, width);
            cache.put(tagged, lines);
            String author = roster.idOf(tagged.message().from());
            rows.addAll(author.equals(speaker) ? lines.withoutName() : lines.withName());
            speaker = author;
        }
        if (window.isAtEnd()) {
            markersLeft.forEach(marker -> addMarker(rows, marker, window.lastSeq() + 1, width));
        }
        return rows;
    }

    private static void addMarker(List<StreamLine> rows, StreamMarker marker, long seq, int width) {
        Line.of("— " + marker.text() + " —", marker.style())
                .wrap(width)
                .forEach(line -> rows.add(new StreamLine(seq, line, false)));
        MarkdownLines.of(marker.body(), width - 2)
                .forEach(line -> rows.add(new StreamLine(seq, Line.of("  ").add(line), false)));
        rows.add(new StreamLine(seq, Line.EMPTY, false));
    }

    private MessageLines layOut(TaggedMessage tagged, Roster roster, int width) {
        Message message = tagged.message();
        List<StreamLine> body = new ArrayList<>();
        MarkdownLines.of(message.body(), width - 2)
                .forEach(line ->
                        body.add(new StreamLine(tagged.seq(), Line.of("  ").add(line), false)));
        body.add(new StreamLine(tagged.seq(), Line.EMPTY, false));
        String label = MessageTag.plainLabel(message);
        String replyPart =
                tagged.tag().substring(Math.min(label.length(), tagged.tag().length()));
        Line tag = Line.of(label, Palette.label(message)).add(replyPart, Style.MUTED);
        Line name = Line.of(
                roster.nameOf(message.from()),
                Palette.person(message.from(), roster).bold());
        Line stamp = Line.of("#" + tagged.seq() + time(message), Style.MUTED);
        return new MessageLines(
                withHeader(tagged, name.add("  ").add(tag).spread(stamp, width), body),
                withHeader(tagged, Line.of("  ").add(tag).spread(stamp, width), body));
    }

    private static List<StreamLine> withHeader(TaggedMessage tagged, Line header, List<StreamLine> body) {
        return Stream.concat(Stream.of(new StreamLine(tagged.seq(), header, true)), body.stream())
                .toList();
    }

    private String time(Message message) {
        Instant written = Timestamps.parse(message.ts());
        if (written == null) {
            return "";
        }
        ZonedDateTime local = written.atZone(clock.getZone());
        boolean today = local.toLocalDate().equals(LocalDate.now(clock));
        return " " + local.format(today ? TIME : DATE_AND_TIME);
    }
}
