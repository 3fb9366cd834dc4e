package dev.roomyx.log;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A message that is to be appended. Start with {@link #of} and chain the setters, each of which changes this draft and
 * returns it. Passing {@code null} to a setter leaves that field out.
 *
 * <p>Nothing is checked until {@link LogWriter#append}, which also gives the message its seq and time. A draft is not
 * safe for use by several threads.
 */
public final class Draft {

    private static final List<String> ENVELOPE_KEYS =
            List.of("from", "body", "kind", "in_reply_to", "change", "seen", "key", "score", "vote");

    private final String from;
    private final String body;
    private @Nullable Kind kind;
    private @Nullable Long inReplyTo;
    private @Nullable Change change;
    private @Nullable Long seen;
    private @Nullable String key;
    private @Nullable Double score;
    private @Nullable Vote vote;
    private @Nullable CommandRef command;

    private @Nullable Turn turn;
    private Marks marks = Marks.NONE;

    private Draft(String from, String body) {
        this.from = from;
        this.body = body;
    }

    /**
     * Starts a draft.
     *
     * @param from a participant's id or name, {@link Roster#OWNER} or {@link Roster#DISPATCHER}. A participant is
     *     stored under their id. Any other author is accepted with a warning.
     * @param body the text of the message
     */
    public static Draft of(String from, String body) {
        return new Draft(from, body);
    }

    /**
     * Reads the JSON form that {@code room append --json} and {@code --many} take.
     *
     * @throws RoomyxException if a key is unknown, or a value does not fit its key
     */
    public static Draft fromEnvelope(JsonObject json) {
        json.allowOnly(ENVELOPE_KEYS);
        if (json.has("change") && json.object("change").has("goal_contract")) {
            // A reader of the log ignores a quorum that is no whole number from 1, so it must not get there.
            json.object("change").object("goal_contract").optionalInteger("quorum", 1);
        }
        return of(json.nonEmptyString("from"), json.string("body"))
                .kind(json.has("kind") ? Kind.parse(json.string("kind")) : null)
                .inReplyTo(json.optionalInteger("in_reply_to", 1))
                .change(json.has("change") ? Change.fromJson(json.object("change")) : null)
                .seen(json.optionalInteger("seen", 0))
                .key(json.optionalString("key"))
                .score(json.optionalNumber("score"))
                .vote(json.has("vote") ? Vote.parse(json.string("vote")) : null);
    }

    /** Sets the kind of the message. */
    public Draft kind(@Nullable Kind kind) {
        this.kind = kind;
        return this;
    }

    /** Sets the seq of the earlier message that this one replies to. */
    public Draft inReplyTo(@Nullable Long seq) {
        this.inReplyTo = seq;
        return this;
    }

    /** Sets a change of the goal or the roster. The draft must also have the kind that {@link Change#kind} names. */
    public Draft change(@Nullable Change change) {
        this.change = change;
        return this;
    }

    /** Sets the highest seq that the author had been shown. Their next delta starts there. */
    public Draft seen(@Nullable Long seq) {
        this.seen = seq;
        return this;
    }

    /**
     * Sets a retry key. If one of the last 1,000 messages has this key and the same content, appending the draft writes
     * nothing. If that message has other content, the draft is refused.
     */
    public Draft key(@Nullable String key) {
        this.key = key;
        return this;
    }

    /** Sets a participant's score for the pitch that the draft replies to. The kind defaults to {@link Kind#VOTE}. */
    public Draft score(@Nullable Double score) {
        this.score = score;
        return this;
    }

    /** Sets a participant's vote on the pitch that the draft replies to. The kind defaults to {@link Kind#VOTE}. */
    public Draft vote(@Nullable Vote vote) {
        this.vote = vote;
        return this;
    }

    /** Sets the owner command that the message records. Readers heed it only on a message from the owner. */
    public Draft command(@Nullable CommandRef command) {
        this.command = command;
        return this;
    }

    /** Sets the turn of a run that the message belongs to. */
    public Draft turn(@Nullable Turn turn) {
        this.turn = turn;
        return this;
    }

    /** Sets what part the message plays in a run. */
    public Draft marks(Marks marks) {
        this.marks = marks;
        return this;
    }

    Message toMessage(long seq, String ts, Roster roster) {
        return new Message(
                seq,
                authorIn(roster),
                body,
                kindWord(),
                inReplyTo,
                change,
                ts,
                seen,
                key,
                score,
                vote,
                command,
                turn,
                marks);
    }

    private @Nullable String kindWord() {
        if (kind != null) {
            return kind.word();
        }
        return score != null || vote != null ? Kind.VOTE.word() : null;
    }

    private String authorIn(Roster roster) {
        Person participant = roster.find(from);
        if (participant != null) {
            return participant.id();
        }
        String lowerCase = from.toLowerCase(Locale.ROOT);
        return Roster.isReserved(lowerCase) ? lowerCase : from;
    }
}
