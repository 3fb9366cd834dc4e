package dev.roomyx.client;

import dev.roomyx.client.model.RoomViewState;
import dev.roomyx.client.model.RoomViewState.ConnectionState;
import dev.roomyx.client.stream.MessageLayout.StreamLine;
import dev.roomyx.client.stream.MessageSearch;
import dev.roomyx.client.stream.Palette;
import dev.roomyx.client.stream.Viewport;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Size;
import dev.roomyx.client.terminal.Style;
import dev.roomyx.log.Goal;
import dev.roomyx.log.Person;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Severity;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.query.RunProgress;
import dev.roomyx.query.SeatProgress;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Timestamps;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.VerdictText;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Draws a {@link RoomScene}. The result depends only on the scene's state, the size and the time.
 *
 * <p>From top to bottom, the screen holds the top line, a rule, the body, a rule, a run's progress, the pending owner commands and the
 * footer. The body is the sidebar and the stream, or the panel of an open {@link InputMode}.
 */
final class RoomView {
    private static final int SIDEBAR_WIDTH = 24;
    private static final int MAX_PENDING_ROWS = 3;

    /** The top line, the footer and the two rules. */
    private static final int FRAME_ROWS = 4;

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

    /** The size of the area between the two rules. */
    static Size bodySize(Size screen, RoomViewState viewState) {
        int pendingRows = Math.min(MAX_PENDING_ROWS, viewState.pendingCommands().size());
        int progressRows = ProgressLines.draw(viewState, screen.columns()).size();
        return new Size(screen.columns(), Math.max(1, screen.rows() - FRAME_ROWS - progressRows - pendingRows));
    }

    /** The size of the body without the sidebar and the stream's margins. */
    static Size streamSize(Size screen, RoomViewState viewState) {
        int sidebarWidth = hasSidebar(screen) ? SIDEBAR_WIDTH : 0;
        return new Size(
                screen.columns() - sidebarWidth - 2, bodySize(screen, viewState).rows());
    }

    List<Line> draw() {
        InputMode mode = scene.mode();
        Size body = bodySize(size, viewState);
        List<Line> panel = mode == null ? null : mode.panel(body);
        boolean showSidebar = panel == null && hasSidebar(size);
        List<Line> content = panel != null ? panel : stream();
        List<Line> sidebar = showSidebar ? sidebar(body.rows()) : List.of();

        List<Line> lines = new ArrayList<>(List.of(topLine(), rule(showSidebar, "┬")));
        for (int row = 0; row < body.rows(); row++) {
            Line line = lineAt(content, row);
            if (showSidebar) {
                line = lineAt(sidebar, row)
                        .fit(SIDEBAR_WIDTH - 1)
                        .add("│", Style.MUTED)
                        .add(line);
            }
            lines.add(line);
        }
        lines.add(rule(showSidebar, "┴"));
        lines.addAll(ProgressLines.draw(viewState, size.columns()));
        lines.addAll(pendingCommands());
        lines.add(Footer.draw(scene, size, now));
        return lines.stream().map(line -> line.truncate(size.columns())).toList();
    }

    private static Line lineAt(List<Line> lines, int row) {
        return row < lines.size() ? lines.get(row) : Line.EMPTY;
    }

    /** A horizontal line, with {@code joint} where the sidebar's border meets it. */
    private Line rule(boolean showSidebar, String joint) {
        if (!showSidebar) {
            return Line.of("─".repeat(size.columns()), Style.MUTED);
        }
        return Line.of("─".repeat(SIDEBAR_WIDTH - 1) + joint + "─".repeat(size.columns() - SIDEBAR_WIDTH), Style.MUTED);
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
        return goalLine();
    }

    private Line goalLine() {
        Goal goal = viewState.state().goal();
        double pass = goal.threshold().passAtOrAbove();
        Line suffix = Line.EMPTY;
        if (pass > 0 && !goal.statement().isEmpty() && !viewState.scoreboard().isReview()) {
            suffix = suffix.add("  ·  pass ≥" + Numbers.plain(pass), Style.MUTED);
        }
        if (viewState.scoreboard().verdict().winner() != null) {
            suffix = suffix.add("  ·  goal met", Style.GOOD.bold());
        }
        return connectionLabel()
                .add(goal.statement(), Style.BOLD)
                .truncate(size.columns() - suffix.width())
                .add(suffix);
    }

    private Line connectionLabel() {
        ConnectionState state = viewState.connectionState();
        Style style = switch (state) {
            case CONNECTED -> Style.GOOD;
            case DISCONNECTED -> Style.BAD;
            case CONNECTING, ENDED, CLOSED -> Style.MUTED;
        };
        return Line.of("[" + state.word() + "] ", style);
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
            String margin = row.header() && row.seq() == current ? "▌" : " ";
            Line text = search == null ? row.line() : row.line().highlight(search.pattern());
            lines.add(Line.of(margin, Style.ACCENT).add(text));
        }
        return lines;
    }

    /** The roster, scrolled to keep the selection in view, and below it the newest candidates that fit. */
    private List<Line> sidebar(int height) {
        List<Person> people = viewState.roster().people();
        int selected = scene.navigator().selected();
        List<Line> lines = new ArrayList<>();
        for (int i = Math.max(0, selected - height + 1); i < people.size() && lines.size() < height; i++) {
            lines.add(personLine(people.get(i).id(), i == selected));
        }
        lines.addAll(candidateLines(height - lines.size()));
        return lines;
    }

    private Line personLine(String id, boolean selected) {
        Roster roster = viewState.roster();
        Style style = Palette.person(id, roster);
        return Line.of(selected ? "> " : "  ", Style.BOLD)
                .add(roster.nameOf(id), selected ? style.bold() : style)
                .spread(seatState(id), SIDEBAR_WIDTH - 2);
    }

    /** The heading takes two rows, and so does each candidate. */
    private List<Line> candidateLines(int height) {
        List<Candidate> candidates = viewState.scoreboard().candidates();
        int shown = Math.min(candidates.size(), (height - 2) / 2);
        if (shown <= 0) {
            return List.of();
        }
        String heading = viewState.scoreboard().isReview() ? "  Reported" : "  Candidates";
        List<Line> lines = new ArrayList<>(List.of(Line.EMPTY, Line.of(heading, Style.MUTED)));
        for (Candidate candidate : candidates.subList(candidates.size() - shown, candidates.size())) {
            lines.add(Line.of("  #" + candidate.seq() + " ", Style.MUTED)
                    .add(viewState.scoreboard().title(candidate))
                    .truncate(SIDEBAR_WIDTH - 2));
            lines.add(standingLine(candidate));
        }
        return lines;
    }

    private Line standingLine(Candidate candidate) {
        Severity severity = viewState.scoreboard().severities().get(candidate.seq());
        if (severity != null) {
            return Line.of("     " + severity.word(), Style.MUTED);
        }
        String score = candidate.score() == null ? "" : " " + VerdictText.score(candidate);
        return Line.of("     " + candidate.status().word() + score, Palette.standing(candidate.status()));
    }

    private Line seatState(String id) {
        RunProgress progress = viewState.status().progress();
        for (SeatProgress seat : progress == null ? List.<SeatProgress>of() : progress.seats()) {
            if (seat.status().id().equals(id)) {
                return Line.of(seat.describe(now), Palette.seat(seat.status().state()));
            }
        }
        return viewState.status().seats().stream()
                .filter(seat -> seat.id().equals(id))
                .findFirst()
                .map(seat -> Line.of(seat.state().word(), Palette.seat(seat.state())))
                .orElse(Line.EMPTY);
    }

    /** One row for each of the first few pending commands. The last row says how many more there are. */
    private List<Line> pendingCommands() {
        List<OwnerCommand> pending = viewState.pendingCommands();
        int shown = Math.min(MAX_PENDING_ROWS, pending.size());
        int hidden = pending.size() - shown;
        List<Line> lines = new ArrayList<>();
        for (int i = 0; i < shown; i++) {
            String more = hidden > 0 && i == shown - 1 ? "+" + hidden + " more" : "";
            lines.add(pendingLine(pending.get(i)).spread(Line.of(more, Style.NOTICE), size.columns()));
        }
        return lines;
    }

    private Line pendingLine(OwnerCommand command) {
        Order order = command.order();
        Instant posted = Timestamps.parse(command.postedAt());
        String age = posted == null ? "" : Timestamps.age(posted, now) + " ";
        String target = order.targetSeq() == null ? "" : " #" + order.targetSeq();
        return Line.of("pending " + age, Style.NOTICE)
                .add(order.kind().word() + target, Style.BOLD)
                .add("  " + SafeText.excerpt(order.body(), 200));
    }
}
