package dev.roomyx.client;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.roomyx.client.model.RoomViewState;
import dev.roomyx.client.model.ScoreboardModel;
import dev.roomyx.client.stream.MarkdownLines;
import dev.roomyx.client.stream.Palette;
import dev.roomyx.log.RoomState;
import dev.roomyx.report.VerdictText;
import dev.roomyx.terminal.Line;
import dev.roomyx.terminal.Style;
import dev.roomyx.verdict.Candidate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Draws the goal, its criteria, and a bar for each candidate against the pass mark. */
final class Scoreboard {
    private static final int MAX_BAR = 50;

    private Scoreboard() {}

    static List<Line> draw(RoomViewState viewState, int width) {
        RoomState state = viewState.state();
        ScoreboardModel scoreboard = viewState.scoreboard();
        List<Line> lines =
                new ArrayList<>(Line.of(state.goal().statement(), Style.BOLD).wrap(width));
        lines.addAll(MarkdownLines.of(state.goal().criteria(), width));
        lines.addAll(Line.of(VerdictText.bar(state), Style.MUTED).wrap(width));
        lines.add(Line.EMPTY);
        lines.addAll(Line.of(
                        VerdictText.outcome(scoreboard.verdict(), state.roster()),
                        scoreboard.verdict().winner() != null ? Style.GOOD.bold() : Style.BOLD)
                .wrap(width));
        double axisEnd = state.goal().threshold().axisEnd(scoreboard.verdict().highestScore());
        for (Candidate candidate : scoreboard.candidates()) {
            lines.add(Line.EMPTY);
            lines.add(Line.of("#" + candidate.seq() + " ", Style.MUTED)
                    .add(
                            state.roster().nameOf(candidate.from()),
                            Palette.person(candidate.from(), state.roster()).bold())
                    .add("  " + scoreboard.title(candidate))
                    .truncate(width));
            lines.add(bar(
                            candidate,
                            state.goal().threshold().passAtOrAbove(),
                            axisEnd,
                            Math.max(4, Math.min(MAX_BAR, width - 20)))
                    .add(" " + VerdictText.score(candidate), Style.BOLD)
                    .add(" " + candidate.status().word(), Palette.standing(candidate.status())));
            String detail = Stream.of(
                            VerdictText.scores(candidate, state.roster()),
                            VerdictText.votes(candidate, state.roster()),
                            VerdictText.obstacle(candidate, state))
                    .filter(part -> !part.isEmpty())
                    .collect(joining(" · "));
            lines.addAll(
                    detail.isEmpty() ? List.of() : Line.of(detail, Style.MUTED).wrap(width));
        }
        int unlisted = scoreboard.verdict().candidates().size()
                - scoreboard.candidates().size();
        if (unlisted > 0) {
            lines.addAll(
                    List.of(Line.EMPTY, Line.of(unlisted + " older ones: see `roomyx room verdict`.", Style.MUTED)));
        }
        return lines;
    }

    /** The pass mark stands between two cells, so a bar reaches it exactly when its score does. */
    private static Line bar(Candidate candidate, double pass, double axisEnd, int cells) {
        int mark = (int) Math.max(1, Math.min(cells, Math.round(pass / axisEnd * cells)));
        double score = requireNonNullElse(candidate.score(), 0.0);
        int scaled = (int) Math.min(cells, Math.round(score / axisEnd * cells));
        int filled = candidate.score() != null && score >= pass ? Math.max(scaled, mark) : Math.min(scaled, mark - 1);
        Style style = Palette.standing(candidate.status());
        return cells(0, mark, filled, style).add("┃", Style.BOLD).add(cells(mark, cells, filled, style));
    }

    private static Line cells(int from, int to, int filled, Style style) {
        int full = Math.max(0, Math.min(to, filled) - from);
        return Line.of("█".repeat(full), style).add("·".repeat(to - from - full), Style.MUTED);
    }
}
