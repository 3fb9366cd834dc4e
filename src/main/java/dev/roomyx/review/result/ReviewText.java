package dev.roomyx.review.result;

import static java.util.stream.Collectors.joining;

import dev.roomyx.log.EarlierFinding;
import dev.roomyx.log.OmittedFile;
import dev.roomyx.log.Roster;
import dev.roomyx.log.SeatAgent;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A review's result as plain text. Each finding starts with {@code path:line}, as a compiler's message does. */
public final class ReviewText {

    private static final String INDENT = "    ";

    private static final int MAX_REASON_CHARS = 600;

    private ReviewText() {}

    static String of(ReviewResult result) {
        List<String> blocks = new ArrayList<>();
        for (Finding finding : result.findings()) {
            blocks.add(finding.status().stands() ? inFull(finding, result) : headline(finding, result));
        }
        result.unplaced()
                .forEach(finding -> blocks.add(inFull(finding, result.room().roster())));
        if (!result.fixed().isEmpty()) {
            blocks.add(result.fixed().stream()
                    .map(fixed -> INDENT + describe(fixed))
                    .collect(joining("\n", "Fixed since the last review:\n", "")));
        }
        if (!result.coverage().notReviewed().isEmpty()) {
            blocks.add(result.coverage().notReviewed().stream()
                    .map(omission -> SafeText.line(INDENT + omission.path() + " (" + omission.reason() + ")"))
                    .collect(joining("\n", "Not reviewed:\n", "")));
        }
        if (!result.seats().isEmpty()) {
            blocks.add(SeatAgent.describe(result.seats()));
        }
        blocks.add(Stream.concat(Stream.of(summary(result)), warnings(result).stream())
                .map(SafeText::line)
                .collect(joining("\n")));
        String cost =
                result.log() == null ? "" : "The review took " + result.usage().describe() + ".\n";
        return String.join("\n\n", blocks) + "\n" + cost;
    }

    /** Returns the first line of a finding, which for a dismissed one ends in the reason. */
    static String headline(Finding finding, ReviewResult result) {
        String reason =
                finding.dismissal() == null ? "" : " " + SafeText.excerpt(finding.dismissal(), MAX_REASON_CHARS);
        return SafeText.line(finding.main().mark().location() + ": "
                + finding.severity().word() + ": " + finding.main().title() + " [#"
                + finding.main().seq() + ", " + statusOf(finding, result) + "]" + reason);
    }

    static String describe(EarlierFinding fixed) {
        return SafeText.line(fixed.path() + ": " + fixed.severity().word() + ": " + fixed.title());
    }

    private static String inFull(Finding finding, ReviewResult result) {
        Roster roster = result.room().roster();
        List<String> lines = new ArrayList<>(
                SafeText.block(finding.main().explanation()).lines().toList());
        String fix = finding.main().mark().fix();
        if (fix != null) {
            lines.add("In place of the quoted lines:");
            SafeText.block(fix).stripIndent().lines().forEach(line -> lines.add(INDENT + line));
        }
        if (finding.main().mark().isOnRemovedCode()) {
            lines.add("It is about code that the change removes there.");
        }
        String elsewhere = otherPlaces(finding);
        lines.add(SafeText.line(
                "Found by " + finding.foundBy().stream().map(roster::nameOf).collect(joining(", "))
                        + (elsewhere.isEmpty() ? "." : ". Also reported at " + elsewhere + ".")));
        for (FindingVote vote : finding.votes()) {
            if (!vote.confirms()) {
                lines.add(SafeText.line(roster.nameOf(vote.from()) + " says " + vote.phrase() + ": "
                        + SafeText.excerpt(vote.reason(), MAX_REASON_CHARS)));
            }
        }
        return headline(finding, result) + indented(lines);
    }

    private static String inFull(UnplacedFinding finding, Roster roster) {
        List<String> lines =
                new ArrayList<>(SafeText.block(finding.explanation()).lines().toList());
        lines.add(SafeText.line(whyUnplaced(finding, roster)));
        return SafeText.line(headline(finding)) + indented(lines);
    }

    static String headline(UnplacedFinding finding) {
        String path =
                finding.mark().path().isBlank() ? "(no file)" : finding.mark().path();
        return path + ": " + finding.mark().severity().word() + ": " + finding.title() + " [#" + finding.seq()
                + ", no place]";
    }

    static String whyUnplaced(UnplacedFinding finding, Roster roster) {
        String cause = finding.mark().isBrokenOff()
                ? "the reply broke off within it"
                : "its quote could not be placed: \""
                        + SafeText.excerpt(finding.mark().quote(), 200) + "\"";
        return "Found by " + finding.foundBy().stream().map(roster::nameOf).collect(joining(", "))
                + ". No seat has checked it, because " + cause + ".";
    }

    private static String indented(List<String> lines) {
        return lines.stream()
                .map(line -> "\n" + (INDENT + line).stripTrailing())
                .collect(joining());
    }

    /** Such as "confirmed 2 to 0, still open". */
    static String statusOf(Finding finding, ReviewResult result) {
        String status = judgementOf(finding) + (finding.isRemark() ? ", a remark" : "");
        String age = ageOf(finding, result);
        return age.isEmpty() ? status : status + ", " + age;
    }

    /** Returns "new" or "still open" for a finding that stands in a review which builds on another, and otherwise nothing. */
    static String ageOf(Finding finding, ReviewResult result) {
        if (!result.plan().basis().buildsOnEarlier() || !finding.status().stands()) {
            return "";
        }
        return finding.earlierId() == null ? "new" : "still open";
    }

    private static String judgementOf(Finding finding) {
        if (finding.isUndecided()) {
            return "no voter could tell";
        }
        if (finding.status() == FindingStatus.PREEXISTING) {
            return "there before the change";
        }
        if (finding.isUnverified()) {
            return "unverified";
        }
        if (finding.status() == FindingStatus.DISMISSED
                || (finding.tally().yes() == 0 && finding.tally().no() == 0)) {
            return finding.status().word();
        }
        return finding.status().word() + " " + finding.tally().yes() + " to "
                + finding.tally().no();
    }

    /** Where the duplicates of a finding point, as far as that is another line. */
    static String otherPlaces(Finding finding) {
        return finding.duplicates().stream()
                .map(duplicate -> duplicate.mark().location())
                .filter(location -> !location.equals(finding.main().mark().location()))
                .distinct()
                .collect(joining(", "));
    }

    /** One or two sentences that count the findings. */
    public static String summary(ReviewResult result) {
        if (result.log() == null) {
            return result.isComplete() ? "There is nothing to review." : "Nothing could be reviewed.";
        }
        Map<String, Long> byStatus = result.findings().stream()
                .collect(Collectors.groupingBy(
                        finding -> finding.isUnverified()
                                ? "unverified"
                                : finding.status().word(),
                        LinkedHashMap::new,
                        Collectors.counting()));
        String counts = byStatus.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(joining(", "));
        String dropped = result.countWithoutAPlace() == 0
                ? ""
                : " The quote check could not place " + Numbers.count(result.countWithoutAPlace(), "more finding")
                        + ".";
        String fixed = result.fixed().isEmpty()
                ? ""
                : " Fixed since the last review: " + result.fixed().size() + ".";
        return countFindings(result, counts.isEmpty() ? "." : ": " + counts + ".") + dropped + fixed;
    }

    /** A file that too few seats have read can have findings, which are then not said to be in the reviewed files. */
    private static String countFindings(ReviewResult result, String ending) {
        String findings = Numbers.count(result.findings().size(), "finding");
        long reviewed = result.coverage().reviewedFiles();
        if (reviewed == 0) {
            return findings + ending + " No file was fully reviewed.";
        }
        Set<String> notReviewed =
                result.coverage().notReviewed().stream().map(OmittedFile::path).collect(Collectors.toSet());
        if (result.findings().stream()
                .anyMatch(finding -> notReviewed.contains(finding.main().mark().path()))) {
            return findings + ending + " Only " + Numbers.count(reviewed, "file") + " could be fully reviewed.";
        }
        return findings + " in " + Numbers.count(reviewed, "reviewed file") + ending;
    }

    /** A sentence for each way in which the review is less than was asked for. */
    public static List<String> warnings(ReviewResult result) {
        List<String> warnings = new ArrayList<>();
        for (MissedWork missed : result.coverage().missed()) {
            String seat = result.room().roster().nameOf(missed.seat());
            if (!missed.paths().isEmpty()) {
                warnings.add(seat + " has not read " + SafeText.abridge(missed.paths()) + ".");
            }
            if (!missed.votes().isEmpty()) {
                warnings.add(seat + " has not voted on "
                        + SafeText.abridge(
                                missed.votes().stream().map(seq -> "#" + seq).toList()) + ".");
            }
        }
        warnings.addAll(result.plan().warnings());
        if (result.hasUndecidedAtGate()) {
            warnings.add(
                    0,
                    "The review is incomplete: no voter could tell whether a finding at the gate's severity is real.");
        }
        if (result.hasUnplacedAtGate()) {
            warnings.add(0, "The review is incomplete: a finding at the gate's severity has no place.");
        }
        if (!result.isFinished()) {
            warnings.add(0, "The review is incomplete: a part lacks two readers, or a finding has no vote.");
        } else if (!result.coverage().unreadPaths().isEmpty()) {
            warnings.add(
                    0,
                    "The review is incomplete: "
                            + SafeText.abridge(result.coverage().unreadPaths())
                            + " could not be read. To do without a file, name it with --exclude. One that may hold secrets is read if you name it as an argument.");
        }
        if (!result.isOrdered()) {
            warnings.add(0, ReviewResult.OUT_OF_ORDER);
        }
        return warnings;
    }
}
