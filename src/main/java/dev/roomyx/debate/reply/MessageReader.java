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
import java.util.stream.Stream;

/** Reads the reply to a turn with {@link MessageRules}. One bad message does not spoil the others. */
final class MessageReader {
    private static final int MAX_ASIDES = 3;

    private final MessageRules rules;
    private final boolean strict;

    MessageReader(MessageRules rules, boolean strict) {
        this.rules = rules;
        this.strict = strict;
    }

    /** Reads a text. Of several replies in it, the last that has a valid message is taken. */
    CheckedReply read(String text) {
        CheckedReply best = CheckedReply.unusable(ReplyReader.NO_ENVELOPE);
        for (List<RawMessage> found : ReplyScanner.scan(text).replies()) {
            CheckedReply reply = check(found);
            if (!reply.messages().isEmpty() || best.messages().isEmpty()) {
                best = reply;
            }
        }
        return best;
    }

    private CheckedReply check(List<RawMessage> found) {
        if (found.size() > ReplyReader.MAX_MESSAGES) {
            return CheckedReply.unusable("it had more than " + ReplyReader.MAX_MESSAGES + " messages");
        }

        Set<SeatMessage> valid = new LinkedHashSet<>();
        Set<String> faults = new LinkedHashSet<>();
        for (RawMessage raw : found) {
            try {
                if (!raw.isPass()) {
                    valid.add(new MessageChecker(rules, raw).check());
                }
            } catch (RoomyxException fault) {
                faults.add(String.valueOf(fault.getMessage()));
            }
        }
        List<SeatMessage> messages = select(List.copyOf(valid), faults);
        if (messages.isEmpty() && faults.isEmpty() && rules.form().allowsPass()) {
            return CheckedReply.PASS;
        }
        if (lacksItsText(messages)) {
            faults.add("it had no message of kind \"" + rules.kinds().get(0).word() + "\" with the whole text");
            return CheckedReply.unusable(String.join(
                    "; ", faults.stream().limit(ReplyReader.MAX_FAULTS_NAMED).toList()));
        }
        List<Long> missing = rules.missingFrom(messages);
        if (!messages.isEmpty() && missing.isEmpty() && (!strict || faults.isEmpty())) {
            return new CheckedReply(messages, null);
        }
        List<String> named = new ArrayList<>(
                faults.stream().limit(ReplyReader.MAX_FAULTS_NAMED).toList());
        if (!missing.isEmpty()) {
            named.add("there was no valid message with \"in_reply_to\" "
                    + missing.stream().map(String::valueOf).collect(joining(", and none with ")));
        }
        return new CheckedReply(messages, String.join("; ", named));
    }

    private boolean lacksItsText(List<SeatMessage> messages) {
        boolean needsText = rules.quantity() == MessageRules.Quantity.TEXT_AND_POINTS
                || (rules.quantity() == MessageRules.Quantity.ONE
                        && !rules.form().allowsPass());
        return needsText && messages.stream().noneMatch(this::isTheText);
    }

    private boolean isTheText(SeatMessage message) {
        return message.kind() == rules.kinds().get(0);
    }

    /** Keeps no more messages than the turn has room for. */
    private List<SeatMessage> select(List<SeatMessage> valid, Set<String> faults) {
        if (rules.form().isBallot()) {
            return oneBallotForEachTarget(valid, faults);
        }
        List<SeatMessage> asked = valid.stream()
                .filter(message -> !message.isAside() && !rules.form().isRepeat(message.body()))
                .toList();
        if (rules.quantity() == MessageRules.Quantity.TEXT_AND_POINTS) {
            // The log must have the text before its points.
            asked = Stream.concat(
                            asked.stream().filter(this::isTheText).limit(1),
                            asked.stream().filter(point -> !isTheText(point)))
                    .toList();
        }
        List<SeatMessage> asides = valid.stream().filter(SeatMessage::isAside).toList();
        int maxAsked = rules.isSingle() ? 1 : ReplyReader.MAX_MESSAGES;
        if (strict && asked.size() > maxAsked) {
            faults.add("this turn takes only one pitch");
        }
        if (strict && asides.size() > MAX_ASIDES) {
            faults.add("a turn takes at most " + MAX_ASIDES + " withdrawals and questions to the owner");
        }
        return Stream.concat(asked.stream().limit(maxAsked), asides.stream().limit(MAX_ASIDES))
                .toList();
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
