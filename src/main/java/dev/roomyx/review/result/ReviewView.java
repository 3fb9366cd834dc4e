package dev.roomyx.review.result;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.roomyx.log.CodeLine;
import dev.roomyx.log.EarlierFinding;
import dev.roomyx.log.FindingMark;
import dev.roomyx.log.OmittedFile;
import dev.roomyx.log.Roster;
import dev.roomyx.log.SeatAgent;
import dev.roomyx.report.Markup;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A review's result as the Markdown and HTML templates need it. Bodies are rendered, and all other texts are plain. */
public record ReviewView(
        String subject,
        String focus,
        String summary,
        List<String> warnings,
        boolean isClean,
        boolean isComplete,
        List<Section> sections,
        List<Listing> listings,
        List<OmittedFile> notReviewed,
        List<Unplaced> unplaced,
        List<String> dropped,
        String participants,
        String seatAgents,
        String log,
        String usage) {

    record Section(String heading, List<Item> findings) {}

    /** Findings that get one line each. */
    record Listing(String heading, List<Line> lines) {}

    /**
     * A finding that is fixed or dismissed.
     *
     * @param anchor the id of its element, or an empty text
     * @param text all of it as one line
     * @param dismissal absent for a fixed one
     */
    record Line(
            String anchor,
            String text,
            String severity,
            String title,
            String location,
            @Nullable Dismissal dismissal) {}

    /** The owner's reason for dismissing the finding {@code seq}, as inline markup. */
    record Dismissal(long seq, String reason) {}

    /**
     * A finding.
     *
     * @param age {@code new} or {@code still open} if the review builds on an earlier one, or else nothing
     * @param listing the code as a Markdown code block
     */
    record Item(
            long seq,
            String title,
            String location,
            String severity,
            String status,
            String age,
            String fix,
            String foundBy,
            String alsoAt,
            String body,
            List<Row> code,
            String listing,
            List<Ballot> votes) {}

    record Unplaced(long seq, String title, String path, String severity, String headline, String body, String why) {}

    record Row(int number, String sign, String style, String text, boolean isQuoted) {}

    record Ballot(String author, String vote, boolean isDissent, String reason) {}

    /** Words a result in this markup. */
    public static ReviewView of(ReviewResult result, Markup markup) {
        Roster roster = result.room().roster();
        List<Section> sections = new ArrayList<>();
        result.findings().stream()
                .filter(finding -> finding.dismissal() == null)
                .collect(groupingBy(
                        ReviewView::headingOf,
                        LinkedHashMap::new,
                        Collectors.mapping(finding -> item(finding, result, markup), Collectors.toList())))
                .forEach((heading, items) -> sections.add(new Section(heading, items)));
        List<Listing> listings = Stream.of(
                        new Listing(
                                "Fixed since the last review",
                                result.fixed().stream()
                                        .map(ReviewView::fixedLine)
                                        .toList()),
                        new Listing(
                                "Dismissed",
                                result.findings(FindingStatus.DISMISSED).stream()
                                        .map(finding -> dismissedLine(finding, result, markup))
                                        .toList()))
                .filter(listing -> !listing.lines().isEmpty())
                .toList();
        return new ReviewView(
                result.room().goal().statement(),
                result.room().goal().criteria(),
                ReviewText.summary(result),
                ReviewText.warnings(result),
                result.isClean(),
                result.isComplete(),
                sections,
                listings,
                result.coverage().notReviewed(),
                result.unplaced().stream()
                        .map(finding -> new Unplaced(
                                finding.seq(),
                                finding.title(),
                                finding.mark().path(),
                                finding.mark().severity().word(),
                                ReviewText.headline(finding),
                                markup.render(finding.explanation()),
                                ReviewText.whyUnplaced(finding, roster)))
                        .toList(),
                result.dropped(),
                roster.ids().stream().map(roster::nameOf).collect(joining(", ")),
                SeatAgent.describe(result.seats()),
                result.log() == null ? "" : result.log().toString(),
                result.usage().describe());
    }

    boolean hasDropped() {
        return !dropped.isEmpty();
    }

    boolean hasUnplaced() {
        return !unplaced.isEmpty();
    }

    boolean hasOmissions() {
        return !notReviewed.isEmpty();
    }

    private static String headingOf(Finding finding) {
        if (finding.isRemark()) {
            return "Remarks on tests, docs and style";
        }
        FindingStatus status = finding.status();
        return status == FindingStatus.PREEXISTING
                ? "There before the change"
                : status.name().charAt(0) + status.word().substring(1);
    }

    private static Line fixedLine(EarlierFinding fixed) {
        return new Line("", ReviewText.describe(fixed), fixed.severity().word(), fixed.title(), fixed.path(), null);
    }

    private static Line dismissedLine(Finding finding, ReviewResult result, Markup markup) {
        ReportedFinding main = finding.main();
        return new Line(
                "m" + main.seq(),
                ReviewText.headline(finding, result),
                finding.severity().word(),
                main.title(),
                main.mark().location(),
                new Dismissal(main.seq(), markup.inline(requireNonNull(finding.dismissal()))));
    }

    private static Item item(Finding finding, ReviewResult result, Markup markup) {
        Roster roster = result.room().roster();
        ReportedFinding main = finding.main();
        FindingMark mark = main.mark();
        return new Item(
                main.seq(),
                main.title(),
                mark.location(),
                finding.severity().word(),
                ReviewText.statusOf(finding, result),
                ReviewText.ageOf(finding, result),
                mark.fix() == null ? "" : markup.codeBlock(mark.fix()),
                finding.foundBy().stream().map(roster::nameOf).collect(joining(", ")),
                ReviewText.otherPlaces(finding),
                markup.render(main.explanation()),
                mark.code().stream().map(line -> row(line, mark)).toList(),
                markup.codeBlock(mark.code().stream().map(CodeLine::numbered).collect(joining("\n"))),
                finding.votes().stream()
                        .map(vote -> new Ballot(
                                roster.nameOf(vote.from()),
                                vote.phrase(),
                                !vote.confirms(),
                                markup.inline(vote.reason())))
                        .toList());
    }

    private static Row row(CodeLine line, FindingMark mark) {
        String style = switch (line.sign()) {
            case CodeLine.ADDED -> "added";
            case CodeLine.REMOVED -> "removed";
            default -> "same";
        };
        return new Row(
                line.number(),
                String.valueOf(line.sign()),
                style,
                line.text().replace("\t", "    "),
                mark.quotedLines().contains(line));
    }
}
