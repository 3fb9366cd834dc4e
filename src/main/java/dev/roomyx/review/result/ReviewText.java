package dev.roomyx.review.result;

import static java.util.stream.Collectors.joining;

import dev.roomyx.log.CodeLine;
import dev.roomyx.log.Roster;
import dev.roomyx.log.SeatAgent;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A review's result as plain text. Each finding starts with {@code path:line}, as a compiler's message does. */
public final class ReviewText {

    private static final String INDENT = "    ";

    private ReviewText() {}

    static String of(ReviewResult result) {
        List<String> blocks = new ArrayList<>();
        for (Finding finding : result.findings()) {
            boolean stands = finding.status() == FindingStatus.CONFIRMED || finding.status() == FindingStatus.DISPUTED;
            blocks.add(stands ? inFull(finding, result.room().roster()) : headline(finding));
        }
        result.unplaced()
                .forEach(finding -> blocks.add(inFull(finding, result.room().roster())));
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
        return String.join("\n\n", blocks) + "\n";
    }

    static String headline(Finding finding) {
        return SafeText.line(
                finding.main().mark().location() + ": " + finding.severity().word() + ": "
                        + finding.main().title() + " [#" + finding.main().seq() + ", " + statusOf(finding) + "]");
    }

    private static String inFull(Finding finding, Roster roster) {
        List<String> lines = new ArrayList<>(
                SafeText.block(finding.main().explanation()).lines().toList());
        List<CodeLine> quoted = finding.main().mark().quotedLines();
        if (!quoted.isEmpty() && quoted.stream().allMatch(line -> line.sign() == CodeLine.REMOVED)) {
            lines.add("It is about code that the change removes there.");
        }
        String elsewhere = otherPlaces(finding);
        lines.add(SafeText.line(
                "Found by " + finding.foundBy().stream().map(roster::nameOf).collect(joining(", "))
                        + (elsewhere.isEmpty() ? "." : ". Also reported at " + elsewhere + ".")));
        for (FindingVote vote : finding.votes()) {
            if (!vote.confirms()) {
                lines.add(SafeText.line(
                        roster.nameOf(vote.from()) + " says no: " + SafeText.excerpt(vote.reason(), 600)));
            }
        }
        return headline(finding) + indented(lines);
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

    /** Such as "confirmed 2 to 0". */
    static String statusOf(Finding finding) {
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
        String found = Numbers.count(result.findings().size(), "finding") + " in "
                + Numbers.count(result.coverage().reviewedFiles(), "reviewed file");
        String dropped = result.countWithoutAPlace() == 0
                ? ""
                : " The quote check could not place " + Numbers.count(result.countWithoutAPlace(), "more finding")
                        + ".";
        return found + (counts.isEmpty() ? "." : ": " + counts + ".") + dropped;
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
