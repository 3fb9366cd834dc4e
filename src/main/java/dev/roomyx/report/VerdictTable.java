package dev.roomyx.report;

import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomState;
import dev.roomyx.text.DisplayWidth;
import dev.roomyx.text.SafeText;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Verdict;
import dev.roomyx.verdict.VerdictText;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A verdict as text for a terminal. */
public final class VerdictTable {
    private VerdictTable() {}

    /** The outcome and the thresholds, followed by a table of the candidates if there are any. */
    public static String of(Verdict verdict, LogSnapshot log) {
        RoomState state = log.state();
        StringJoiner summary = new StringJoiner("\n", "", "\n");
        summary.add(VerdictText.outcome(verdict, state.roster())).add(VerdictText.bar(state));
        verdict.warnings().forEach(summary::add);
        if (verdict.candidates().isEmpty()) {
            return summary.toString();
        }
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("SEQ", "FROM", "STATUS", "SCORE", "BACKERS", "PITCH", "NOTE"));
        for (Candidate candidate : verdict.candidates()) {
            Message pitch = log.preview(candidate.seq());
            rows.add(List.of(
                    Long.toString(candidate.seq()),
                    SafeText.excerpt(candidate.from(), 100),
                    candidate.status().word(),
                    VerdictText.score(candidate),
                    candidate.backers() + "/" + state.quorum(),
                    pitch == null ? "" : DisplayWidth.truncate(VerdictText.title(pitch), 36),
                    VerdictText.obstacle(candidate, state)));
        }
        return summary + "\n" + DisplayWidth.table(rows);
    }
}
