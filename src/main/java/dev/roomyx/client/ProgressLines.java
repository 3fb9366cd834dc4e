package dev.roomyx.client;

import static java.util.Objects.requireNonNull;

import dev.roomyx.client.model.RoomViewState;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Style;
import dev.roomyx.log.Roster;
import dev.roomyx.query.RunProgress;
import java.util.ArrayList;
import java.util.List;

/** Draws what a run is doing, in the rows above the footer: its stage and cost, retries, a failure, and questions that wait for the owner. */
final class ProgressLines {
    private static final int MAX_RETRY_ROWS = 2;
    private static final int MAX_QUESTION_ROWS = 2;
    private static final int MAX_FAILURE_ROWS = 6;

    private ProgressLines() {}

    static List<Line> draw(RoomViewState viewState, int width) {
        Roster roster = viewState.roster();
        List<Line> lines = new ArrayList<>();
        RunProgress progress = viewState.status().progress();
        if (progress != null) {
            lines.addAll(drawRun(progress, roster));
        }
        viewState
                .failure()
                .lines()
                .flatMap(line -> Line.of(line, Style.BAD).wrap(width).stream())
                .limit(MAX_FAILURE_ROWS)
                .forEach(lines::add);
        viewState.questions().stream()
                .limit(MAX_QUESTION_ROWS)
                .forEach(question -> lines.add(Line.of("waiting for you (o, s) ", Style.NOTICE.bold())
                        .add(roster.nameOf(question.from()) + " asks: " + question.text())));
        return lines;
    }

    private static List<Line> drawRun(RunProgress progress, Roster roster) {
        List<Line> lines = new ArrayList<>();
        Line stage = Line.of(progress.describeStage(), progress.paused() ? Style.NOTICE.bold() : Style.BOLD);
        lines.add(
                progress.usage().calls() == 0
                        ? stage
                        : stage.add(" · " + progress.usage().describe(), Style.MUTED));
        progress.seats().stream()
                .filter(seat -> seat.retry() != null)
                .limit(MAX_RETRY_ROWS)
                .forEach(seat -> lines.add(Line.of(roster.nameOf(seat.status().id()) + " retries: ", Style.BAD)
                        .add(requireNonNull(seat.retry()))));
        return lines;
    }
}
