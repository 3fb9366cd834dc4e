package dev.roomyx.run;

import dev.roomyx.json.ToJson;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Spending;
import dev.roomyx.report.ReportFormat;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.function.Consumer;

/** What a room has come to, computed from its log. Commands, tools and pages show any room through it, whatever its format. */
public sealed interface RoomResult extends ToJson permits AnswerResult, FindingsResult {

    /** Computes the result of a log as it is now. */
    static RoomResult of(RoomLog log) {
        return RunFormat.of(log).resultOf(log);
    }

    /** Returns the room's goal and roster. */
    RoomState room();

    /** Returns what the room's turns have used. */
    Spending usage();

    /** Returns whether the result is final, so that the seats have nothing left to do. */
    boolean isSettled();

    /** Returns the result in a few words, for a list of rooms. */
    ResultSummary summary();

    /** Returns the result as Markdown that is safe to print. */
    String markdown();

    /** Like {@link #markdown}, with the cited reasons and the alternatives where that leaves them out. */
    default String markdownWithReasons() {
        return markdown();
    }

    /** Returns how each candidate or finding stands, as text that is safe to print. */
    String verdictText();

    /** Returns how each candidate or finding stands, as data. */
    ToJson verdictData();

    /**
     * Returns what writes the room's report to a stream, which it leaves open.
     *
     * @throws RoomyxException if the room has no report of this format
     */
    Consumer<OutputStream> report(ReportFormat format);

    /** Writes the HTML report beside the log, and returns where. */
    Path saveReport(Clock clock);
}
