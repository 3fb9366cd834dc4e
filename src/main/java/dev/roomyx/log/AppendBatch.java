package dev.roomyx.log;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Numbers;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks drafts against the log and against each other, and encodes those that are to be written. */
final class AppendBatch {

    private static final int MAX_LINE_BYTES = 8 << 20;
    private static final int MAX_BATCH_BYTES = 64 << 20;
    private static final int MAX_WARNINGS = 20;

    /** A large batch is kept in pieces of about this size, because one growing array would need three times its size. */
    private static final int CHUNK_BYTES = 256 << 10;

    private final LogSnapshot log;
    private final String timestamp;
    private final List<byte[]> fullChunks = new ArrayList<>();
    private final ByteArrayOutputStream chunk = new ByteArrayOutputStream();
    private final Map<Long, Message> newPitchesAndChallenges = new HashMap<>();
    private final Map<String, Message> newKeys = new HashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private RoomState state;
    private long lastSeq;
    private long rulesChangedAt;
    private long size;
    private boolean changesTheGoal;

    AppendBatch(LogSnapshot log, String timestamp) {
        this.log = log;
        this.timestamp = timestamp;
        this.state = log.state();
        this.lastSeq = log.lastSeq();
        this.rulesChangedAt = log.index().rulesChangedAt;
    }

    /**
     * Encodes a JSON object as one line of the log, with its line feed.
     *
     * @throws RoomyxException if it is larger than 8 MiB
     */
    static byte[] encode(JsonObject record) {
        byte[] json = Json.toBytes(record);
        if (json.length > MAX_LINE_BYTES) {
            throw new RoomyxException("A line of " + json.length + " bytes, as encoded, is past the limit of 8 MiB.");
        }
        byte[] line = Arrays.copyOf(json, json.length + 1);
        line[json.length] = '\n';
        return line;
    }

    /**
     * Checks a draft and gives it the next seq. A draft that repeats an earlier one under its retry key adds nothing.
     *
     * @throws RoomyxException if the draft may not be appended
     */
    Receipt add(Draft draft) {
        Message message = draft.toMessage(lastSeq + 1, timestamp, state.roster());
        Message earlier = message.key() == null ? null : findEarlierAttempt(message, message.key());
        if (earlier != null) {
            return new Receipt(earlier.seq(), earlier.from(), true);
        }
        checkAuthor(message);
        checkSeqs(message);
        checkChange(message);
        if (message.score() != null || message.vote() != null) {
            checkBallot(message);
        }
        accept(withNewerRule(message));
        return new Receipt(message.seq(), message.from(), false);
    }

    /** Returns the message that has this retry key already. One with other content is an error. */
    private @Nullable Message findEarlierAttempt(Message message, String key) {
        if (key.isEmpty()) {
            throw new RoomyxException("A key cannot be empty.");
        }
        Message earlier = newKeys.containsKey(key) ? newKeys.get(key) : log.findByKey(key);
        if (earlier != null && !earlier.retryContent().equals(message.retryContent())) {
            throw new RoomyxException("The key \"" + key + "\" belongs to seq " + earlier.seq()
                    + ", which has other content. Use a new key for a new message.");
        }
        return earlier;
    }

    private void checkAuthor(Message message) {
        if (message.from().isEmpty()) {
            throw new RoomyxException("A message needs an author: \"from\" is empty.");
        }
        if (!Roster.isReserved(message.from()) && !state.roster().has(message.from())) {
            warn(state.roster().describeUnknown(message.from()));
        }
    }

    private void checkSeqs(Message message) {
        if (message.seq() > JsonObject.MAX_INTEGER) {
            throw new RoomyxException("The log has reached the highest seq there is, " + lastSeq + ".");
        }
        Long target = message.inReplyTo();
        if (target != null && (target < 1 || target > lastSeq)) {
            throw new RoomyxException(
                    "in_reply_to must be an earlier seq, and " + target + " is not: the last seq is " + lastSeq + ".");
        }
        Long seen = message.seen();
        if (seen != null && (seen < 0 || seen > lastSeq)) {
            throw new RoomyxException("seen must be from 0 to the last seq, " + lastSeq + ", and is " + seen + ".");
        }
    }

    private void checkChange(Message message) {
        Change change = message.change();
        if (change != null && !message.is(change.kind())) {
            throw new RoomyxException(
                    "This change needs the kind " + change.kind().word() + ".");
        }
        if (change instanceof Change.NewGoal edit
                && !edit.goal().threshold().equals(state.goal().threshold())) {
            edit.goal().threshold().checkAsSuccessorOf(state.goal().threshold());
        }
        if (change instanceof Change.Newcomers newcomers) {
            state.roster().checkNewcomers(newcomers.people());
        }

        if (change != null && !Roster.isReserved(message.from())) {
            String what = change instanceof Change.NewGoal ? "goal" : "roster";
            warn("seq " + message.seq() + " from \"" + message.from() + "\" changes the " + what
                    + ", which is for the owner to do.");
        }
    }

    private void checkBallot(Message message) {
        if (!message.is(Kind.VOTE)) {
            throw new RoomyxException("A score or vote needs the kind vote, not " + message.kind() + ".");
        }
        if (!state.roster().has(message.from())) {
            throw new RoomyxException(
                    "Only participants score and vote. " + state.roster().describeUnknown(message.from()));
        }
        Long target = message.inReplyTo();
        if (target == null) {
            throw new RoomyxException("A score or vote needs in_reply_to: the seq of the pitch that it judges.");
        }
        Message pitch = parentOf(message);
        if (pitch == null || !pitch.is(Kind.PITCH)) {
            throw new RoomyxException("Seq " + target + " is not a pitch, and only a pitch can be scored or voted on.");
        }
        Threshold threshold = state.goal().threshold();
        if (message.score() != null && !(Double.isFinite(message.score()) && threshold.isOnScale(message.score()))) {
            throw new RoomyxException(
                    "The score " + Numbers.plain(message.score()) + " is off the scale of " + threshold.scale() + ".");
        }
        // A run notices by itself which ballots do not count, and asks for them again.
        if (message.turn() == null) {
            warnIfVoid(message, pitch);
        }
    }

    private void warnIfVoid(Message ballot, Message pitch) {
        if (ballot.seen() != null && ballot.seen() < rulesChangedAt) {
            warn("seq " + ballot.seq() + " does not count. Its author had seen up to seq " + ballot.seen()
                    + ", and the rules changed in seq " + rulesChangedAt + ". Show them that, and ask again.");
        } else if (ballot.score() != null && ballot.from().equals(state.roster().idOf(pitch.from()))) {
            warn("the score in seq " + ballot.seq() + " does not count, because it is for its author's own pitch.");
        }
    }

    private void warn(String warning) {
        warnings.add(warnings.size() < MAX_WARNINGS ? "Warning: " + warning : "Further warnings are left out.");
    }

    /** Marks a message that one of the newer rules fits. */
    private Message withNewerRule(Message message) {
        if (message.change() instanceof Change.NewGoal edit && state.goal().asksTheSameAs(edit.goal())) {
            return message.under(VersionedRule.KEEPS_SCORES);
        }
        if (message.is(Kind.ANSWER) && state.roster().has(message.from()) && challengesOwnersPitch(parentOf(message))) {
            return message.under(VersionedRule.DEFENDS_OWNERS_PITCH);
        }
        Turn turn = message.turn();
        if (message.marks().review().plan() != null) {
            return message.under(VersionedRule.GROUPED_REVIEW);
        }
        if (turn != null && isReviewPhase(turn.phase())) {
            return message.under(VersionedRule.STRICT_REVIEW);
        }
        if (message.is(Kind.VOTE) && message.score() != null) {
            return message.under(VersionedRule.LEVELS_SCORERS);
        }
        return message;
    }

    private static boolean isReviewPhase(String phase) {
        return phase.equals(Turn.FIND_PHASE) || phase.equals(Turn.VERIFY_PHASE);
    }

    private boolean challengesOwnersPitch(@Nullable Message message) {
        Message pitch = message != null && message.is(Kind.CHALLENGE) ? parentOf(message) : null;
        return pitch != null && pitch.is(Kind.PITCH) && pitch.from().equals(Roster.OWNER);
    }

    private @Nullable Message parentOf(Message message) {
        Long seq = message.inReplyTo();
        if (seq == null) {
            return null;
        }
        return seq > log.lastSeq() ? newPitchesAndChallenges.get(seq) : log.preview(seq);
    }

    private void accept(Message message) {
        byte[] line = encode(message.toLine());
        size += line.length;
        if (size > MAX_BATCH_BYTES) {
            throw new RoomyxException("The batch is past the limit of 64 MiB. Append it in parts.");
        }
        keep(line);
        lastSeq = message.seq();
        changesTheGoal |= message.change() instanceof Change.NewGoal;
        state = state.after(message);
        if (message.changesTheRules()) {
            rulesChangedAt = message.seq();
        }
        if (message.is(Kind.PITCH) || message.is(Kind.CHALLENGE)) {
            newPitchesAndChallenges.put(message.seq(), message.withBody(""));
        }
        if (message.key() != null) {
            newKeys.put(message.key(), message);
        }
    }

    /**
     * Checks the goal that the whole batch leaves, since a later message may add the participants that a quorum needs.
     *
     * @throws RoomyxException if the batch has changed it into one that cannot be met
     */
    void checkGoal() {
        if (changesTheGoal) {
            Goal before = log.state().goal();
            GoalEdit.between(before, state.goal())
                    .applyTo(before, state.roster().size());
        }
    }

    private void keep(byte[] line) {
        chunk.writeBytes(line);
        if (chunk.size() >= CHUNK_BYTES) {
            fullChunks.add(chunk.toByteArray());
            chunk.reset();
        }
    }

    /** Returns the lines to write, in pieces. There are none if every draft was a repeat. */
    List<byte[]> chunks() {
        List<byte[]> chunks = new ArrayList<>(fullChunks);
        if (chunk.size() > 0) {
            chunks.add(chunk.toByteArray());
        }
        return chunks;
    }

    /** Returns what the user should be told once the batch is written, such as that an author is no participant. */
    Set<String> warnings() {
        return warnings;
    }
}
