package dev.roomyx.debate.reply;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.roomyx.error.RoomyxException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads a model's text as the reply to a turn. It is generous about form and strict about meaning: whatever is plain is
 * taken, nothing is guessed, and one bad message does not spoil the others.
 */
public final class ReplyReader {
    private static final int MAX_REPLY_CHARS = 1_000_000;
    static final int MAX_MESSAGES = 200;
    static final int MAX_FAULTS_NAMED = 3;
    static final String NO_ENVELOPE = "it held no valid JSON object of the form {\"messages\": [...]}";
    private static final int MAX_ASIDES = 3;
    private static final Pattern WHITESPACE = Pattern.compile("\\s+");

    private final ReplyRules rules;
    private final boolean strict;

    public ReplyReader(ReplyRules rules) {
        this(rules, false);
    }

    private ReplyReader(ReplyRules rules, boolean strict) {
        this.rules = rules;
        this.strict = strict;
    }

    /** A reader for someone who can mend a reply at no cost. Any message that it would have to leave out is a fault. */
    public static ReplyReader strict(ReplyRules rules) {
        return new ReplyReader(rules, true);
    }

    /** Never throws. Of several replies in one text, the last that has a valid message is taken. */
    public CheckedReply read(String text) {
        if (text.isBlank()) {
            return CheckedReply.unusable("it was empty");
        }
        if (text.length() > MAX_REPLY_CHARS) {
            return CheckedReply.unusable("it was longer than " + MAX_REPLY_CHARS + " characters");
        }
        ReplyScanner.Scan scan = ReplyScanner.scan(text);
        if (rules.review() instanceof ReviewTask.Find task) {
            return new FindingReader(task, strict).read(scan, text);
        }
        CheckedReply best = CheckedReply.unusable(NO_ENVELOPE);
        for (List<RawMessage> found : scan.replies()) {
            CheckedReply reply = check(found);
            if (!reply.messages().isEmpty() || best.messages().isEmpty()) {
                best = reply;
            }
        }
        return best;
    }

    private CheckedReply check(List<RawMessage> found) {
        if (found.size() > MAX_MESSAGES) {
            return CheckedReply.unusable("it had more than " + MAX_MESSAGES + " messages");
        }
        MessageChecker checker = new MessageChecker(rules);
        Set<SeatMessage> valid = new LinkedHashSet<>();
        Set<String> faults = new LinkedHashSet<>();
        for (RawMessage raw : found) {
            try {
                if (!raw.isPass()) {
                    valid.add(checker.check(raw));
                }
            } catch (RoomyxException fault) {
                faults.add(String.valueOf(fault.getMessage()));
            }
        }
        List<SeatMessage> messages = select(List.copyOf(valid), faults);
        if (messages.isEmpty() && faults.isEmpty() && rules.allowsPass()) {
            return CheckedReply.PASS;
        }
        List<Long> missing = rules.missingFrom(messages);
        if (!messages.isEmpty() && missing.isEmpty() && (!strict || faults.isEmpty())) {
            return new CheckedReply(messages, null);
        }
        List<String> named =
                new ArrayList<>(faults.stream().limit(MAX_FAULTS_NAMED).toList());
        if (!missing.isEmpty()) {
            named.add("there was no valid message with \"in_reply_to\" "
                    + missing.stream().map(String::valueOf).collect(joining(", and none with ")));
        }
        return new CheckedReply(messages, String.join("; ", named));
    }

    /** Keeps no more messages than the turn has room for. */
    private List<SeatMessage> select(List<SeatMessage> valid, Set<String> faults) {
        if (rules.isBallot()) {
            return oneBallotForEachTarget(valid, faults);
        }
        List<SeatMessage> asked = valid.stream()
                .filter(message -> !message.isAside() && !(rules.isSingle() && isKnown(message.body())))
                .toList();
        List<SeatMessage> asides = valid.stream().filter(SeatMessage::isAside).toList();
        int maxAsked = rules.isSingle() ? 1 : MAX_MESSAGES;
        if (strict && asked.size() > maxAsked) {
            faults.add("this turn takes only one pitch");
        }
        if (strict && asides.size() > MAX_ASIDES) {
            faults.add("a turn takes at most " + MAX_ASIDES + " withdrawals and questions to the owner");
        }
        return Stream.concat(asked.stream().limit(maxAsked), asides.stream().limit(MAX_ASIDES))
                .toList();
    }

    private boolean isKnown(String body) {
        return rules.knownBodies().stream().map(ReplyReader::respaced).anyMatch(respaced(body)::equals);
    }

    private static String respaced(String text) {
        return WHITESPACE.matcher(text.strip()).replaceAll(" ");
    }

    /** Two ballots on one candidate count as one if they agree, and as none if they do not. */
    private static List<SeatMessage> oneBallotForEachTarget(List<SeatMessage> ballots, Set<String> faults) {
        Map<Long, SeatMessage> byTarget = new LinkedHashMap<>();
        Set<Long> contradicted = new HashSet<>();
        for (SeatMessage ballot : ballots) {
            Long target = requireNonNull(ballot.inReplyTo());
            SeatMessage first = byTarget.putIfAbsent(target, ballot);
            if (first != null && (!Objects.equals(first.score(), ballot.score()) || first.vote() != ballot.vote())) {
                contradicted.add(target);
                faults.add("it judged candidate " + target + " twice, in different ways");
            }
        }
        byTarget.keySet().removeAll(contradicted);
        return List.copyOf(byTarget.values());
    }
}
