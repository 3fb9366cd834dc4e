package dev.roomyx.client;

import dev.roomyx.client.model.RoomViewState;
import dev.roomyx.client.model.RoomViewState.ConnectionState;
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

    static Line draw(RoomScene scene, Size size, Instant now) {
        InputMode mode = scene.mode();
        if (mode != null) {
            return scene.currentNotice().isEmpty()
                    ? Line.of(mode.hints(), Style.MUTED)
                    : Line.of(scene.currentNotice(), Style.NOTICE);
        }
        Line status = status(scene, size, now);
        List<KeyBinding> hints = hints(scene);
        String text = hints.get(0).hint();
        for (KeyBinding binding : hints.subList(1, hints.size())) {
            String longer = text + "  " + binding.hint();
            text = status.width() + 2 + longer.length() <= size.columns() ? longer : text;
        }
        return status.spread(Line.of(text, Style.MUTED), size.columns());
    }

    private static Line status(RoomScene scene, Size size, Instant now) {
        StreamNavigator navigator = scene.navigator();
        RoomViewState viewState = scene.viewState();
        MessageSearch search = navigator.search();
        RoomStatus.Counts counts = viewState.status().counts();
        List<Line> parts = List.of(
                Line.of(navigator.window().filter().label(), Style.ACCENT),
                Line.of(search == null ? "" : search.status(), Style.ACCENT),
                Line.of(navigator.unread() == 0 ? "" : navigator.unread() + " new", Style.NOTICE.bold()),
                Line.of(
                        Numbers.count(
                                counts != null
                                        ? counts.messages()
                                        : navigator.window().lastSeq(),
                                "message"),
                        Style.MUTED),
                liveness(viewState, now),
                Line.of(
                        RoomView.hasSidebar(size)
                                ? ""
                                : viewState.roster().size() + " here" + seats(viewState, SeatStatus.State.THINKING)
                                        + seats(viewState, SeatStatus.State.ABSENT),
                        Style.MUTED),
                Line.of(scene.viewport().isFollowing() || !scene.isLive() ? "" : "scrolled up", Style.NOTICE));
        return parts.stream()
                .filter(part -> part.width() > 0)
                .reduce((left, right) -> left.add(" · ", Style.MUTED).add(right))
                .orElseThrow();
    }

    private static String seats(RoomViewState viewState, SeatStatus.State state) {
        long count = viewState.status().seats().stream()
                .filter(seat -> seat.state() == state)
                .count();
        return count == 0 ? "" : ", " + count + " " + state.word();
    }

    private static Line liveness(RoomViewState viewState, Instant now) {
        if (viewState.connectionState() == ConnectionState.DISCONNECTED) {
            return Line.of("DISCONNECTED", Style.BAD.bold());
        }
        if (viewState.connectionState() == ConnectionState.CLOSED) {
            return Line.of("read-only", Style.MUTED);
        }
        Instant last = viewState.lastArrival();
        return Line.of(last == null ? "" : Timestamps.age(last, now) + " ago", Style.MUTED);
    }

    /** The most useful first. The first is always shown. */
    private static List<KeyBinding> hints(RoomScene scene) {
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
        boolean searching = scene.navigator().search() != null;
        hints.removeIf(binding -> switch (binding) {
            case BOTTOM -> scene.viewport().isFollowing();
            case NEXT_MATCH -> !searching;
            case CLEAR -> !searching && !scene.navigator().window().filter().isOn();
            case STEER -> !scene.isLive();
            default -> false;
        });
        return hints;
    }
}
