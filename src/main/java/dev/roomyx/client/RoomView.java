package dev.roomyx.client;

import dev.roomyx.client.model.RoomViewState;
import dev.roomyx.client.model.RoomViewState.ConnectionState;
import dev.roomyx.client.stream.MessageLayout.StreamLine;
import dev.roomyx.client.stream.MessageSearch;
import dev.roomyx.client.stream.Palette;
import dev.roomyx.client.stream.Viewport;
import dev.roomyx.log.Person;
import dev.roomyx.log.Roster;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.report.VerdictText;
import dev.roomyx.terminal.Line;
import dev.roomyx.terminal.Size;
import dev.roomyx.terminal.Style;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Timestamps;
import dev.roomyx.verdict.Candidate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Draws a {@link RoomScene}: a function of its state, the size and the time. */
final class RoomView {
    private static final int SIDEBAR = 24;
    private static final int MAX_PENDING_ROWS = 3;

    private final RoomScene scene;
    private final RoomViewState viewState;
    private final Size size;
    private final Instant now;

    RoomView(RoomScene scene, Size size, Instant now) {
        this.scene = scene;
        this.viewState = scene.viewState();
        this.size = size;
        this.now = now;
    }

    static boolean hasSidebar(Size screen) {
        return screen.columns() >= 80;
    }

    /** What is left between the top line with its rule, and the pending commands and footer with theirs. */
    static Size bodySize(Size screen, RoomViewState viewState) {
        return new Size(
                screen.columns(),
                Math.max(
                        1,
                        screen.rows()
                                - 4
                                - Math.min(
                                        MAX_PENDING_ROWS,
                                        viewState.pendingCommands().size())));
    }

    static Size streamSize(Size screen, RoomViewState viewState) {
        return new Size(
                screen.columns() - (hasSidebar(screen) ? SIDEBAR : 0) - 2,
                bodySize(screen, viewState).rows());
    }

    List<Line> draw() {
        InputMode mode = scene.mode();
        Size body = bodySize(size, viewState);
        List<Line> panel = mode == null ? null : mode.panel(body);
        List<Line> left = panel == null && hasSidebar(size) ? sidebar(body.rows()) : null;
        List<Line> right = panel != null ? panel : stream();
        List<Line> lines = new ArrayList<>(List.of(topLine(), rule(left != null, "┬")));
        for (int row = 0; row < body.rows(); row++) {
            lines.add(
                    left == null
                            ? at(right, row)
                            : at(left, row)
                                    .fit(SIDEBAR - 1)
                                    .add("│", Style.MUTED)
                                    .add(at(right, row)));
        }
        lines.add(rule(left != null, "┴"));
        lines.addAll(pending());
        lines.add(Footer.draw(scene, size, now));
        return lines.stream().map(line -> line.truncate(size.columns())).toList();
    }

    private static Line at(List<Line> lines, int row) {
        return row < lines.size() ? lines.get(row) : Line.EMPTY;
    }

    private Line rule(boolean joined, String joint) {
        return Line.of(
                joined
                        ? "─".repeat(SIDEBAR - 1) + joint + "─".repeat(size.columns() - SIDEBAR)
                        : "─".repeat(size.columns()),
                Style.MUTED);
    }

    private Line topLine() {
        InputMode mode = scene.mode();
        Line prompt = mode == null ? null : mode.topLine(size.columns());
        if (prompt != null) {
            return prompt;
        }
        if (mode == null && !scene.currentNotice().isEmpty()) {
            return Line.of(scene.currentNotice(), Style.NOTICE);
        }
        ConnectionState connectionState = viewState.connectionState();
        Style tone = connectionState == ConnectionState.CONNECTED
                ? Style.GOOD
                : connectionState == ConnectionState.DISCONNECTED ? Style.BAD : Style.MUTED;
        double pass = viewState.state().goal().threshold().passAtOrAbove();
        Line bar = Line.of(
                        pass > 0 && !viewState.state().goal().statement().isEmpty()
                                ? "  ·  pass ≥" + Numbers.plain(pass)
                                : "",
                        Style.MUTED)
                .add(viewState.scoreboard().verdict().winner() == null ? "" : "  ·  goal met", Style.GOOD.bold());
        return Line.of("[" + connectionState.word() + "] ", tone)
                .add(viewState.state().goal().statement(), Style.BOLD)
                .truncate(size.columns() - bar.width())
                .add(bar);
    }

    private List<Line> stream() {
        Viewport viewport = scene.viewport();
        if (viewport.visible().isEmpty()) {
            boolean busy =
                    scene.navigator().window().isLoading() || viewState.connectionState() == ConnectionState.CONNECTING;
            return List.of(Line.of(busy ? " Loading…" : " No messages yet.", Style.MUTED));
        }
        MessageSearch search = scene.navigator().search();
        long current = viewport.isFollowing() ? 0 : viewport.current();
        List<Line> lines = new ArrayList<>();
        for (StreamLine row : viewport.visible()) {
            lines.add(Line.of(row.header() && row.seq() == current ? "▌" : " ", Style.ACCENT)
                    .add(search == null ? row.line() : row.line().highlight(search.pattern())));
        }
        return lines;
    }

    private List<Line> sidebar(int height) {
        Roster roster = viewState.roster();
        List<Person> people = roster.people();
        int selected = scene.navigator().selected();
        List<Line> lines = new ArrayList<>();
        for (int i = Math.max(0, selected - height + 1); i < people.size() && lines.size() < height; i++) {
            String id = people.get(i).id();
            Style style = Palette.person(id, roster);
            lines.add(Line.of(i == selected ? "> " : "  ", Style.BOLD)
                    .add(roster.nameOf(id), i == selected ? style.bold() : style)
                    .spread(seatState(id), SIDEBAR - 2));
        }
        List<Candidate> candidates = viewState.scoreboard().candidates();
        int places = (height - lines.size() - 2) / 2;
        if (places > 0 && !candidates.isEmpty()) {
            lines.addAll(List.of(Line.EMPTY, Line.of("  Candidates", Style.MUTED)));
            for (Candidate candidate : candidates.subList(Math.max(0, candidates.size() - places), candidates.size())) {
                lines.add(Line.of("  #" + candidate.seq() + " ", Style.MUTED)
                        .add(viewState.scoreboard().title(candidate))
                        .truncate(SIDEBAR - 2));
                lines.add(Line.of(
                        "     " + candidate.status().word()
                                + (candidate.score() == null ? "" : " " + VerdictText.score(candidate)),
                        Palette.standing(candidate.status())));
            }
        }
        return lines;
    }

    private Line seatState(String id) {
        return viewState.status().seats().stream()
                .filter(seat -> seat.id().equals(id))
                .findFirst()
                .map(seat -> Line.of(seat.state().word(), Palette.seat(seat.state())))
                .orElse(Line.EMPTY);
    }

    private List<Line> pending() {
        List<OwnerCommand> pending = viewState.pendingCommands();
        List<Line> lines = new ArrayList<>();
        for (OwnerCommand command : pending.subList(0, Math.min(MAX_PENDING_ROWS, pending.size()))) {
            Order order = command.order();
            Instant posted = Timestamps.parse(command.postedAt());
            int hidden = lines.size() == MAX_PENDING_ROWS - 1 ? pending.size() - MAX_PENDING_ROWS : 0;
            lines.add(Line.of("pending " + (posted == null ? "" : Timestamps.age(posted, now) + " "), Style.NOTICE)
                    .add(order.kind().word() + (order.targetSeq() == null ? "" : " #" + order.targetSeq()), Style.BOLD)
                    .add("  " + SafeText.excerpt(order.body(), 200))
                    .spread(Line.of(hidden > 0 ? "+" + hidden + " more" : "", Style.NOTICE), size.columns()));
        }
        return lines;
    }
}
