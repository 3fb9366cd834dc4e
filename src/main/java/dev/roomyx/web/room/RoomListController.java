package dev.roomyx.web.room;

import dev.roomyx.run.history.RoomSummary;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Timestamps;
import dev.roomyx.web.catalog.RoomSummaries;
import java.time.Clock;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The list of the project's rooms. */
@Controller
class RoomListController {
    private static final int MAX_GOAL_CHARS = 240;

    private final RoomSummaries summaries;
    private final Clock clock;

    RoomListController(RoomSummaries summaries, Clock clock) {
        this.summaries = summaries;
        this.clock = clock;
    }

    /** A row as the page shows it. While a room runs or lies interrupted, that takes the place of its outcome. */
    record RowView(
            String id,
            String goal,
            String result,
            String outcome,
            String tone,
            String changedAt,
            String age,
            String cost) {}

    @GetMapping("/")
    String list(@RequestParam(defaultValue = "") String q, Model model) {
        List<RowView> rows =
                summaries.find(q.strip()).stream().map(this::viewOf).toList();
        model.addAttribute("title", "Rooms")
                .addAttribute("search", q.strip())
                .addAttribute("rows", rows)
                .addAttribute("count", Numbers.count(rows.size(), "room"))
                .addAttribute("isFirstVisit", rows.isEmpty() && q.isBlank());
        return "rooms";
    }

    private RowView viewOf(RoomSummaries.Row row) {
        RoomSummary summary = row.summary();
        String tone = switch (row.state()) {
            case RUNNING -> "live";
            case INTERRUPTED -> "bad";
            case ENDED, IDLE -> summary.result().tone().word();
        };
        String age = Timestamps.age(row.changedAt(), clock.instant());
        return new RowView(
                row.id(),
                SafeText.excerpt(summary.goal(), MAX_GOAL_CHARS),
                summary.result().title(),
                summary.outcome(row.state()),
                tone,
                row.changedAt().toString(),
                age.endsWith("s") ? "just now" : age + " ago",
                summary.usage().calls() == 0 ? "" : summary.usage().describeCost());
    }
}
