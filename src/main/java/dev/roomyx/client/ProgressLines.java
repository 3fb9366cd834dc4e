package dev.roomyx.client;

import static java.util.Objects.requireNonNull;

import dev.roomyx.client.model.RoomViewState;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Style;
import dev.roomyx.log.Roster;
import dev.roomyx.query.RunProgress;
import java.util.ArrayList;
import java.util.List;

/** Draws what a run is doing, in the rows above the footer: its stage and cost, retries, and questions that wait for the owner. */
final class ProgressLines {
    private static final int MAX_RETRY_ROWS = 2;
    private static final int MAX_QUESTION_ROWS = 2;

    private ProgressLines() {}

    /** No rows if no run has the room. */
    static List<Line> draw(RoomViewState viewState) {
        RunProgress progress = viewState.status().progress();
        if (progress == null) {
            return List.of();
        }
        Roster roster = viewState.roster();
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
        progress.questions().stream()
                .limit(MAX_QUESTION_ROWS)
                .forEach(question -> lines.add(Line.of("waiting for you (o, s) ", Style.NOTICE.bold())
                        .add(roster.nameOf(question.from()) + " asks: " + question.text())));
        return lines;
    }
}
