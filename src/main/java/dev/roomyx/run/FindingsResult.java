package dev.roomyx.run;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Spending;
import dev.roomyx.report.ReportFile;
import dev.roomyx.report.ReportFormat;
import dev.roomyx.review.result.ReviewOutput;
import dev.roomyx.review.result.ReviewResult;
import dev.roomyx.review.result.ReviewText;
import dev.roomyx.review.result.ReviewView;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.function.Consumer;

/** The result of a review, which is its findings. */
public record FindingsResult(RoomLog log, ReviewResult review) implements RoomResult {

    @Override
    public RoomState room() {
        return review.room();
    }

    @Override
    public Spending usage() {
        return review.usage();
    }

    @Override
    public boolean isSettled() {
        return review.isFinished();
    }

    @Override
    public ResultSummary summary() {
        return new ResultSummary(
                review.isComplete() ? "Reviewed" : "Partly reviewed",
                review.isClean() ? ResultSummary.Tone.GOOD : ResultSummary.Tone.MIXED,
                ReviewText.summary(review));
    }

    @Override
    public String markdown() {
        return ReviewOutput.MARKDOWN.render(review);
    }

    @Override
    public String verdictText() {
        return ReviewOutput.TEXT.render(review);
    }

    @Override
    public ToJson verdictData() {
        return review;
    }

    @Override
    public Consumer<OutputStream> report(ReportFormat format) {
        if (format == ReportFormat.ADR) {
            throw new RoomyxException("This room is a review, and has no decision to record. Use md or html.");
        }
        return out -> format.write("review", ReviewView.of(review, format.markup()), out);
    }

    @Override
    public Path saveReport(Clock clock) {
        return ReportFile.writeBeside(log, false, report(ReportFormat.HTML), clock);
    }

    @Override
    public JsonObject toJson() {
        return review.toJson();
    }
}
