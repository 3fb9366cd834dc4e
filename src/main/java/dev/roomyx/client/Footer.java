package dev.roomyx.client;

import dev.roomyx.client.model.RoomViewState;
import dev.roomyx.client.model.RoomViewState.ConnectionState;
import dev.roomyx.client.stream.MessageSearch;
import dev.roomyx.client.stream.StreamNavigator;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Size;
import dev.roomyx.client.terminal.Style;
import dev.roomyx.query.RoomStatus;
import dev.roomyx.query.SeatStatus;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.Timestamps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Draws the last row: the state of the view on the left, and as many key hints as fit on the right. */
final class Footer {
    private Footer() {}

    /** Draws the footer. While a prompt or overlay is open, it shows only the notice or that mode's keys. */
    static Line draw(RoomScene scene, Size size, Instant now) {
        InputMode mode = scene.mode();
        if (mode != null) {
            String notice = scene.currentNotice();
            return notice.isEmpty() ? Line.of(mode.hints(), Style.MUTED) : Line.of(notice, Style.NOTICE);
        }
        Line status = status(scene, size, now);
        String hints = hintsThatFit(hints(scene), size.columns() - status.width() - 2);
        return status.spread(Line.of(hints, Style.MUTED), size.columns());
    }

    /** Joins the hints that fit into {@code width}. The first is included even if it does not fit. */
    private static String hintsThatFit(List<KeyBinding> bindings, int width) {
        String text = bindings.get(0).hint();
        for (KeyBinding binding : bindings.subList(1, bindings.size())) {
            String longer = text + "  " + binding.hint();
            if (longer.length() <= width) {
                text = longer;
            }
        }
        return text;
    }

    private static Line status(RoomScene scene, Size size, Instant now) {
        StreamNavigator navigator = scene.navigator();
        RoomViewState viewState = scene.viewState();
        List<Line> parts = new ArrayList<>();
        parts.add(Line.of(navigator.window().filter().label(), Style.ACCENT));
        MessageSearch search = navigator.search();
        if (search != null) {
            parts.add(Line.of(search.status(), Style.ACCENT));
        }
        if (navigator.unread() != 0) {
            parts.add(Line.of(navigator.unread() + " new", Style.NOTICE.bold()));
        }
        parts.add(Line.of(Numbers.count(messageCount(scene), "message"), Style.MUTED));
        parts.add(liveness(viewState, now));
        if (!RoomView.hasSidebar(size)) {
            parts.add(Line.of(rosterSummary(viewState), Style.MUTED));
        }
        if (scene.isLive() && !scene.viewport().isFollowing()) {
            parts.add(Line.of("scrolled up", Style.NOTICE));
        }
        return parts.stream()
                .filter(part -> part.width() > 0)
                .reduce((left, right) -> left.add(" · ", Style.MUTED).add(right))
                .orElseThrow();
    }

    /** The count that the server reports, or the last seq if it reports none. */
    private static long messageCount(RoomScene scene) {
        RoomStatus.Counts counts = scene.viewState().status().counts();
        if (counts == null) {
            return scene.navigator().window().lastSeq();
        }
        return counts.messages();
    }

    /** Stands in for the sidebar on a narrow screen, such as {@code 3 here, 1 thinking}. */
    private static String rosterSummary(RoomViewState viewState) {
        return viewState.roster().size() + " here" + seats(viewState, SeatStatus.State.THINKING)
                + seats(viewState, SeatStatus.State.ABSENT);
    }

    private static String seats(RoomViewState viewState, SeatStatus.State state) {
        long count = viewState.status().seats().stream()
                .filter(seat -> seat.state() == state)
                .count();
        return count == 0 ? "" : ", " + count + " " + state.word();
    }

    /** Says that the room is disconnected or read-only, or else how old its newest message is. */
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

    /** The keys that would do something now, the most useful first. */
    private static List<KeyBinding> hints(RoomScene scene) {
        List<KeyBinding> hints = new ArrayList<>(List.of(
                KeyBinding.BOTTOM,
                KeyBinding.HELP,
                KeyBinding.NEXT_MATCH,
                KeyBinding.CLEAR,
                KeyBinding.SCOREBOARD,
                KeyBinding.STEER,
                KeyBinding.QUIT,
                KeyBinding.ANSWER,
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
