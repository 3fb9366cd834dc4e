package dev.roomyx.client;

import dev.roomyx.client.model.RoomViewState;
import dev.roomyx.client.model.RoomViewState.Connection;
import dev.roomyx.client.stream.MessageSearch;
import dev.roomyx.client.stream.StreamNavigator;
import dev.roomyx.query.RoomStatus;
import dev.roomyx.query.SeatStatus;
import dev.roomyx.terminal.Line;
import dev.roomyx.terminal.Size;
import dev.roomyx.terminal.Style;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.Timestamps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Draws the last row: the state of the view on the left, and as many key hints as fit on the right. */
final class Footer {
    private Footer() {}

    static Line draw(RoomScene room, Size size, Instant now) {
        InputMode mode = room.mode();
        if (mode != null) {
            return room.currentNotice().isEmpty()
                    ? Line.of(mode.hints(), Style.MUTED)
                    : Line.of(room.currentNotice(), Style.NOTICE);
        }
        Line status = status(room, size, now);
        List<KeyBinding> hints = hints(room);
        String text = hints.get(0).hint();
        for (KeyBinding action : hints.subList(1, hints.size())) {
            String longer = text + "  " + action.hint();
            text = status.width() + 2 + longer.length() <= size.columns() ? longer : text;
        }
        return status.spread(Line.of(text, Style.MUTED), size.columns());
    }

    private static Line status(RoomScene room, Size size, Instant now) {
        StreamNavigator reading = room.reading();
        RoomViewState facts = room.facts();
        MessageSearch search = reading.search();
        RoomStatus.Counts counts = facts.status().counts();
        List<Line> parts = List.of(
                Line.of(reading.window().filter().label(), Style.ACCENT),
                Line.of(search == null ? "" : search.status(), Style.ACCENT),
                Line.of(reading.unread() == 0 ? "" : reading.unread() + " new", Style.NOTICE.bold()),
                Line.of(
                        Numbers.count(
                                counts != null
                                        ? counts.messages()
                                        : reading.window().lastSeq(),
                                "message"),
                        Style.MUTED),
                liveness(facts, now),
                Line.of(
                        RoomView.hasSidebar(size)
                                ? ""
                                : facts.roster().size() + " here" + seats(facts, SeatStatus.State.THINKING)
                                        + seats(facts, SeatStatus.State.ABSENT),
                        Style.MUTED),
                Line.of(room.viewport().isFollowing() || !room.isLive() ? "" : "scrolled up", Style.NOTICE));
        return parts.stream()
                .filter(part -> part.width() > 0)
                .reduce((left, right) -> left.add(" · ", Style.MUTED).add(right))
                .orElseThrow();
    }

    private static String seats(RoomViewState facts, SeatStatus.State state) {
        long count = facts.status().seats().stream()
                .filter(seat -> seat.state() == state)
                .count();
        return count == 0 ? "" : ", " + count + " " + state.word();
    }

    private static Line liveness(RoomViewState facts, Instant now) {
        if (facts.connection() == Connection.DISCONNECTED) {
            return Line.of("DISCONNECTED", Style.BAD.bold());
        }
        if (facts.connection() == Connection.CLOSED) {
            return Line.of("read-only", Style.MUTED);
        }
        Instant last = facts.lastArrival();
        return Line.of(last == null ? "" : Timestamps.age(last, now) + " ago", Style.MUTED);
    }

    /** The most useful first. The first is always shown. */
    private static List<KeyBinding> hints(RoomScene room) {
        List<KeyBinding> hints = new ArrayList<>(List.of(
                KeyBinding.BOTTOM,
                KeyBinding.HELP,
                KeyBinding.NEXT_MATCH,
                KeyBinding.CLEAR,
                KeyBinding.SCOREBOARD,
                KeyBinding.STEER,
                KeyBinding.QUIT,
                KeyBinding.SEARCH,
                KeyBinding.THREAD,
                KeyBinding.EXPORT));
        boolean searching = room.reading().search() != null;
        hints.removeIf(action -> switch (action) {
            case BOTTOM -> room.viewport().isFollowing();
            case NEXT_MATCH -> !searching;
            case CLEAR -> !searching && !room.reading().window().filter().isOn();
            case STEER -> !room.isLive();
            default -> false;
        });
        return hints;
    }
}
