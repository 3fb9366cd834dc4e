package dev.roomyx.review.format;

import static java.util.stream.Collectors.joining;

import dev.roomyx.debate.reply.CheckedReply;
import dev.roomyx.debate.reply.RawMessage;
import dev.roomyx.debate.reply.ReplyReader;
import dev.roomyx.debate.reply.ReplyScanner;
import dev.roomyx.debate.reply.SeatMessage;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.UnplacedMark;
import dev.roomyx.verdict.VerdictText;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads a reply that reports findings. Nothing tells how many findings were due, so it keeps every one that it can see, and takes
 * any sign that some are missing for a fault. Only an empty list says that there are none.
 */
final class FindingReader {

    private static final Pattern EMPTY_LIST = Pattern.compile("\\[\\s*+]");

    private static final Pattern FAULT = Pattern.compile("(?i)\\b(?:high|critical|severe|injection|vulnerab\\w*+)\\b");
    private static final Pattern DENIAL = Pattern.compile("(?i)\\b(?:no|not|none|nothing|without)\\b|n't\\b");

    private final FindingChecker checker;
    private final boolean strict;

    /** Creates a reader. A {@code strict} one also takes a finding without a place for a fault. */
    FindingReader(FindingRules rules, boolean strict) {
        this.checker = new FindingChecker(rules);
        this.strict = strict;
    }

    CheckedReply read(String text) {
        ReplyScanner.Scan scan = ReplyScanner.scan(text);
        List<RawMessage> found = scan.replies().stream()
                .flatMap(List::stream)
                .filter(raw -> !raw.isPass() || !raw.text("quote").isEmpty())
                .toList();
        Set<SeatMessage> findings = new LinkedHashSet<>();
        Set<String> faults = new LinkedHashSet<>();
        if (found.isEmpty()
                && (scan.replies().isEmpty() || !EMPTY_LIST.matcher(text).find())) {
            faults.add(ReplyReader.NO_ENVELOPE);
        } else if (!scan.brokenJson().isEmpty()) {
            faults.add("some of its JSON was broken or cut short");
        } else if (found.isEmpty() && speaksOfAFault(scan.answer())) {
            faults.add("it spoke of a fault, and its list of findings was empty");
        }
        scan.brokenJson().stream()
                .limit(ReplyReader.MAX_FAULTS_NAMED)
                .map(BrokenFinding::read)
                .filter(Objects::nonNull)
                .forEach(findings::add);
        if (found.size() > ReplyReader.MAX_MESSAGES) {
            faults.add("it had more than " + ReplyReader.MAX_MESSAGES + " messages");
        }
        for (RawMessage raw : found.subList(0, Math.min(found.size(), ReplyReader.MAX_MESSAGES))) {
            try {
                SeatMessage finding = checker.check(raw);
                findings.add(finding);
                UnplacedMark unplaced = finding.marks().review().unplaced();
                if (strict && unplaced != null) {
                    faults.add("the quote of \"" + VerdictText.titleOf(unplaced.text()) + "\" is not in its file");
                }
            } catch (RoomyxException fault) {
                faults.add(String.valueOf(fault.getMessage()));
            }
        }
        String named = faults.stream().limit(ReplyReader.MAX_FAULTS_NAMED).collect(joining("; "));
        return new CheckedReply(List.copyOf(findings), named.isEmpty() ? null : named);
    }

    private static boolean speaksOfAFault(String answer) {
        return answer.contains("\"severity\"")
                || (FAULT.matcher(answer).find() && !DENIAL.matcher(answer).find());
    }
}
