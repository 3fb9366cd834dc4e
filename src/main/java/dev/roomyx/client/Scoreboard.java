package dev.roomyx.client;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.roomyx.client.model.RoomViewState;
import dev.roomyx.client.model.ScoreboardModel;
import dev.roomyx.client.stream.MarkdownLines;
import dev.roomyx.client.stream.Palette;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Style;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Threshold;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Verdict;
import dev.roomyx.verdict.VerdictText;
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
        Verdict verdict = scoreboard.verdict();
        List<Line> lines = summary(state, verdict, width);
        double axisEnd = state.goal().threshold().axisEnd(verdict.highestScore());
        for (Candidate candidate : scoreboard.bestFirst()) {
            lines.add(Line.EMPTY);
            lines.add(heading(candidate, scoreboard.title(candidate), state.roster())
                    .truncate(width));
            lines.add(scoreLine(candidate, state.goal().threshold(), axisEnd, width));
            lines.addAll(details(candidate, state, width));
        }
        int unlisted = verdict.candidates().size() - scoreboard.candidates().size();
        if (unlisted > 0) {
            lines.add(Line.EMPTY);
            lines.add(Line.of(unlisted + " older ones: see `roomyx room verdict`.", Style.MUTED));
        }
        return lines;
    }

    private static List<Line> summary(RoomState state, Verdict verdict, int width) {
        List<Line> lines = new ArrayList<>();
        lines.addAll(Line.of(state.goal().statement(), Style.BOLD).wrap(width));
        lines.addAll(MarkdownLines.of(state.goal().criteria(), width));
        lines.addAll(Line.of(VerdictText.bar(state), Style.MUTED).wrap(width));
        lines.add(Line.EMPTY);
        Style outcomeStyle = verdict.winner() != null ? Style.GOOD.bold() : Style.BOLD;
        lines.addAll(Line.of(VerdictText.outcome(verdict, state.roster()), outcomeStyle)
                .wrap(width));
        for (String warning : verdict.warnings()) {
            lines.addAll(Line.of(warning, Style.BAD).wrap(width));
        }
        return lines;
    }

    private static Line heading(Candidate candidate, String title, Roster roster) {
        Style authorStyle = Palette.person(candidate.from(), roster).bold();
        return Line.of("#" + candidate.seq() + " ", Style.MUTED)
                .add(roster.nameOf(candidate.from()), authorStyle)
                .add("  " + title);
    }

    private static Line scoreLine(Candidate candidate, Threshold threshold, double axisEnd, int width) {
        int cells = Math.max(4, Math.min(MAX_BAR, width - 20));
        return bar(candidate, threshold.passAtOrAbove(), axisEnd, cells)
                .add(" " + VerdictText.score(candidate), Style.BOLD)
                .add(" " + candidate.status().word(), Palette.standing(candidate.status()));
    }

    /** The scores, the votes and what keeps the candidate from being agreed. */
    private static List<Line> details(Candidate candidate, RoomState state, int width) {
        String text = Stream.of(
                        VerdictText.scores(candidate, state.roster()),
                        VerdictText.votes(candidate, state.roster()),
                        VerdictText.obstacle(candidate, state))
                .filter(part -> !part.isEmpty())
                .collect(joining(" · "));
        return text.isEmpty() ? List.of() : Line.of(text, Style.MUTED).wrap(width);
    }

    /**
     * Draws a score as a bar. Rounding is corrected so that the bar reaches the pass mark exactly when the score does.
     */
    private static Line bar(Candidate candidate, double pass, double axisEnd, int cells) {
        int mark = (int) Math.max(1, Math.min(cells, Math.round(pass / axisEnd * cells)));
        double score = requireNonNullElse(candidate.score(), 0.0);
        int scaled = (int) Math.min(cells, Math.round(score / axisEnd * cells));
        boolean passes = candidate.score() != null && score >= pass;
        int filled = passes ? Math.max(scaled, mark) : Math.min(scaled, mark - 1);
        Style style = Palette.standing(candidate.status());
        return cells(0, mark, filled, style).add("┃", Style.BOLD).add(cells(mark, cells, filled, style));
    }

    /** The cells {@code from} up to {@code to} of a bar whose first {@code filled} cells are full. */
    private static Line cells(int from, int to, int filled, Style style) {
        int full = Math.max(0, Math.min(to, filled) - from);
        return Line.of("█".repeat(full), style).add("·".repeat(to - from - full), Style.MUTED);
    }
}
