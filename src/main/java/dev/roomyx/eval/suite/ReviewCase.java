package dev.roomyx.eval.suite;

import static java.util.Objects.requireNonNull;

import dev.roomyx.debate.prompt.PromptTemplates;
import dev.roomyx.log.RoomLog;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.material.MaterialPart;
import dev.roomyx.review.material.ReviewedFile;
import dev.roomyx.review.result.Finding;
import dev.roomyx.review.result.FindingStatus;
import dev.roomyx.review.result.ReportedFinding;
import dev.roomyx.review.result.ReviewResult;
import dev.roomyx.run.NewRoom;
import dev.roomyx.run.ReviewOpening;
import dev.roomyx.run.ReviewScope;
import dev.roomyx.run.RunChoices;
import dev.roomyx.run.RunInputs;
import dev.roomyx.text.SafeText;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A commit to review. An answer is a list of places, and is right if one of them is on a line that was later fixed. Of a room,
 * only confirmed findings count. The reviewers see no later commit, and none of the user's earlier reviews.
 */
record ReviewCase(FixedCommit commit, RunInputs inputs) implements EvalCase {

    /** A range that is longer names a region, and no fault. */
    private static final int MAX_LINES_OF_A_PLACE = 20;

    private static final int MAX_ANSWER_CHARS = 3_000;

    private static final Pattern PLACE = Pattern.compile(
            "(?:^|[,;]) ?(?:- |\\d{1,2}\\. )?([^,;:]{1,300}?)(?:: ?|,? \\(?)(?:lines? |L|(?<=:)|(?<=: ))(\\d{1,9})(?: ?[-–] ?L?(\\d{1,9}))?");

    /** Reads the change from git, with the rules and the messages of its own time. */
    Material material() {
        return inputs.material(
                new ReviewScope(ReviewScope.Source.RANGE, commit.id() + "^.." + commit.id(), List.of(), List.of()),
                null);
    }

    @Override
    public String label() {
        return FixedCommit.shortIdOf(commit.id());
    }

    @Override
    public String title() {
        return commit.subject();
    }

    @Override
    public String key() {
        return commit.id();
    }

    @Override
    public String expected() {
        return commit.describeLines();
    }

    @Override
    public String plainPrompt() {
        Material material = material();
        List<String> paths = material.files().stream().map(ReviewedFile::path).toList();
        return material.background().renderRulesFor(paths)
                + material.background().renderPurpose()
                + material.parts().stream().map(MaterialPart::render).collect(Collectors.joining("\n"))
                + "\n\n"
                + PromptTemplates.text("eval-review").strip();
    }

    @Override
    public NewRoom room(RunChoices choices) {
        return NewRoom.of(new ReviewOpening(material(), null, null), choices);
    }

    @Override
    public @Nullable Reply replyOf(RoomLog log) {
        ReviewResult result = requireNonNull(ReviewResult.of(log));
        String places = result.findings().stream()
                .filter(finding -> finding.status() == FindingStatus.CONFIRMED)
                .flatMap(Finding::reports)
                .map(ReportedFinding::mark)
                .filter(mark -> !mark.isOnRemovedCode())
                .map(mark -> mark.location() + (mark.endLine() > mark.line() ? "-" + mark.endLine() : ""))
                .distinct()
                .collect(Collectors.joining(", "));
        return result.isFinished() ? new Reply(places, places.isEmpty() ? "none" : places) : null;
    }

    /** The places may be a list of several lines. */
    @Override
    public String answerIn(String reply) {
        String places = AnswerGrader.afterLabel(reply);
        return places == null
                ? "none"
                : SafeText.excerpt(places.strip().replaceAll("\\R", ", ").replaceAll("[`*]", ""), MAX_ANSWER_CHARS);
    }

    @Override
    public boolean isRight(String answer) {
        return PLACE.matcher(answer).results().anyMatch(place -> {
            String named = place.group(1).strip();
            long first = Long.parseLong(place.group(2));
            long last = place.group(3) == null ? first : Long.parseLong(place.group(3));
            return last >= first
                    && last - first < MAX_LINES_OF_A_PLACE
                    && commit.lines().entrySet().stream()
                            .filter(file ->
                                    ("/" + file.getKey()).endsWith("/" + named) || named.endsWith("/" + file.getKey()))
                            .anyMatch(file ->
                                    !file.getValue().subSet(first, last + 1).isEmpty());
        });
    }

    /** The vote has found the fault if most agents have. */
    @Override
    public String vote(List<String> answers) {
        List<String> hits = answers.stream().filter(this::isRight).toList();
        return hits.size() * 2 > answers.size() ? hits.get(0) : "none";
    }
}
