package dev.roomyx.web.room;

import dev.roomyx.run.history.RoomSummary;
import dev.roomyx.text.Timestamps;
import dev.roomyx.web.catalog.RoomSummaries;
import java.time.Instant;

/** A room as a list shows it. While a room runs or lies interrupted, that takes the place of its outcome. */
public record RoomRowView(
        String id, String goal, String result, String outcome, String tone, String changedAt, String age, String cost) {

    /** Puts a row into words, with its age at {@code now}. */
    public static RoomRowView of(RoomSummaries.Row row, Instant now) {
        RoomSummary summary = row.summary();
        String tone = switch (row.state()) {
            case RUNNING -> "live";
            case INTERRUPTED -> "bad";
            case ENDED, IDLE -> summary.result().tone().word();
        };
        String age = Timestamps.age(row.changedAt(), now);
        return new RoomRowView(
                row.id(),
                DecisionView.headingOf(summary.goal()),
                summary.result().title(),
                summary.outcome(row.state()),
                tone,
                row.changedAt().toString(),
                age.endsWith("s") ? "just now" : age + " ago",
                summary.usage().calls() == 0 ? "" : summary.usage().describeCost());
    }
}
