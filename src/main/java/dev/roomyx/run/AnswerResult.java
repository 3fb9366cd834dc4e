package dev.roomyx.run;

import dev.roomyx.debate.answer.Answer;
import dev.roomyx.debate.answer.Proposal;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Spending;
import dev.roomyx.report.AnswerMarkdown;
import dev.roomyx.report.ReportFile;
import dev.roomyx.report.ReportFormat;
import dev.roomyx.report.VerdictTable;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.function.Consumer;

/** The result of a debate, which is its answer. */
public record AnswerResult(RoomLog log, Answer answer) implements RoomResult {

    @Override
    public RoomState room() {
        return answer.room();
    }

    @Override
    public Spending usage() {
        return answer.usage();
    }

    @Override
    public boolean isSettled() {
        return answer.outcome().isDecided();
    }

    @Override
    public ResultSummary summary() {
        Proposal proposal = answer.proposal();
        String title = proposal == null ? "" : proposal.title();
        return switch (answer.outcome()) {
            case CHOSEN -> new ResultSummary("Chosen", ResultSummary.Tone.GOOD, title);
            case AGREED -> new ResultSummary("Agreed", ResultSummary.Tone.GOOD, title);
            case LEADING ->
                new ResultSummary(answer.isUncheckedMerge() ? "Merged" : "Leading", ResultSummary.Tone.MIXED, title);
            case NONE -> new ResultSummary(whyThereIsNone(), ResultSummary.Tone.PLAIN, title);
        };
    }

    private String whyThereIsNone() {
        if (answer.voidScores() != null) {
            return "Scores void";
        }
        return answer.choice().tied().isEmpty() ? "No answer" : "Tie";
    }

    @Override
    public String markdown() {
        return AnswerMarkdown.plain(answer);
    }

    @Override
    public String markdownWithReasons() {
        return AnswerMarkdown.of(answer);
    }

    @Override
    public String verdictText() {
        try (LogSnapshot snapshot = log.snapshot()) {
            return VerdictTable.of(answer.verdict(), snapshot);
        }
    }

    @Override
    public ToJson verdictData() {
        return answer.verdict();
    }

    @Override
    public Consumer<OutputStream> report(ReportFormat format) {
        return out -> format.writeDecisionRecord(log, out);
    }

    @Override
    public Path saveReport(Clock clock) {
        return ReportFile.writeBeside(log, answer.awaitsScores(), report(ReportFormat.HTML), clock);
    }

    @Override
    public JsonObject toJson() {
        return answer.toJson();
    }
}
