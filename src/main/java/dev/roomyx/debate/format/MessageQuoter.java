package dev.roomyx.debate.format;

import static java.util.Objects.requireNonNull;

import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.prompt.QuotedMessage;
import dev.roomyx.debate.prompt.QuotedMessage.Importance;
import dev.roomyx.log.Goal;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Vote;
import dev.roomyx.verdict.Standing;
import dev.roomyx.verdict.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads from the log the messages that a phase's prompts quote, each of them once. */
public final class MessageQuoter {
    private final DebateState debate;
    private final LogSnapshot log;
    private final Map<Long, Message> read = new HashMap<>();

    public MessageQuoter(DebateState debate, LogSnapshot log) {
        this.debate = debate;
        this.log = log;
    }

    /** The message with a seq that the debate's state knows. */
    public Message message(long seq) {
        return read.computeIfAbsent(seq, key -> requireNonNull(log.find(key)));
    }

    /** Quotes a message with its author. It is dropped from a prompt that is narrowed to other subjects than {@code subject}. */
    public QuotedMessage quote(long seq, Importance importance, @Nullable Long subject) {
        Message message = message(seq);
        return new QuotedMessage(message, debate.room().roster().idOf(message.from()), importance, subject);
    }

    /** Quotes all that the owner has commanded, which no prompt cuts. */
    public List<QuotedMessage> ownerCommands() {
        return debate.ownerCommands().stream()
                .map(seq -> quote(seq, Importance.BINDING, null))
                .toList();
    }

    List<QuotedMessage> background() {
        return debate.background().stream()
                .map(seq -> quote(seq, Importance.BACKGROUND, null))
                .toList();
    }

    /** Each pitch, followed by its challenges, questions and answers. */
    List<QuotedMessage> candidates(List<Long> pitches) {
        List<QuotedMessage> quoted = new ArrayList<>();
        for (long pitch : pitches) {
            quoted.add(quote(pitch, Importance.ESSENTIAL, pitch));
            debate.threadOf(pitch).discussion().forEach(seq -> quoted.add(quote(seq, Importance.SUPPORTING, pitch)));
        }
        return quoted;
    }

    /** A pitch with its discussion, and the reasons for the scores and the dissenting votes that still count. */
    List<QuotedMessage> pitchWithFeedback(long pitch) {
        List<QuotedMessage> quoted = new ArrayList<>(candidates(List.of(pitch)));
        debate.threadOf(pitch).ballots().stream()
                .filter(seq -> seq > debate.rulesChangedAt())
                .filter(seq -> message(seq).score() != null || message(seq).vote() != Vote.YES)
                .forEach(seq -> quoted.add(quote(seq, Importance.SUPPORTING, pitch)));
        return quoted;
    }

    /** The texts that say what the room is about: the goal, the owner's words, and the pitches that have not been revised. */
    List<String> textsOnTheSubject(Verdict verdict) {
        Goal goal = debate.room().goal();
        List<String> texts = new ArrayList<>(List.of(goal.statement(), goal.criteria()));
        debate.ownerCommands().stream()
                .map(this::message)
                .filter(command -> !command.is(Kind.ADD_PARTICIPANT))
                .forEach(command -> texts.add(command.body()));
        verdict.candidates().stream()
                .filter(candidate -> candidate.status() != Standing.SUPERSEDED)
                .forEach(candidate -> texts.add(message(candidate.seq()).body()));
        return texts;
    }
}
