package dev.roomyx.log;

import dev.roomyx.json.JsonObject;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A message to be appended, built step by step. The log gives it its seq and time, and checks it. */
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
    private @Nullable String stop;

    private Draft(String from, String body) {
        this.from = from;
        this.body = body;
    }

    public static Draft of(String from, String body) {
        return new Draft(from, body);
    }

    /** Reads the envelope that {@code room append --json} and {@code --many} take. */
    public static Draft fromEnvelope(JsonObject json) {
        json.allowOnly(ENVELOPE_KEYS);
        return of(json.nonEmptyString("from"), json.string("body"))
                .kind(json.has("kind") ? Kind.parse(json.string("kind")) : null)
                .inReplyTo(json.optionalInteger("in_reply_to", 1))
                .change(json.has("change") ? Change.fromJson(json.object("change")) : null)
                .seen(json.optionalInteger("seen", 0))
                .key(json.optionalString("key"))
                .score(json.optionalNumber("score"))
                .vote(json.has("vote") ? Vote.parse(json.string("vote")) : null);
    }

    public Draft kind(@Nullable Kind kind) {
        this.kind = kind;
        return this;
    }

    public Draft inReplyTo(@Nullable Long seq) {
        this.inReplyTo = seq;
        return this;
    }

    /** Needs the kind that goes with the change. */
    public Draft change(@Nullable Change change) {
        this.change = change;
        return this;
    }

    /** The highest seq that the author had been shown. */
    public Draft seen(@Nullable Long seq) {
        this.seen = seq;
        return this;
    }

    /** With a key, appending the same draft again writes nothing. */
    public Draft key(@Nullable String key) {
        this.key = key;
        return this;
    }

    /** Implies the kind {@code vote}. */
    public Draft score(@Nullable Double score) {
        this.score = score;
        return this;
    }

    /** Implies the kind {@code vote}. */
    public Draft vote(@Nullable Vote vote) {
        this.vote = vote;
        return this;
    }

    public Draft command(@Nullable CommandRef command) {
        this.command = command;
        return this;
    }

    public Draft turn(@Nullable Turn turn) {
        this.turn = turn;
        return this;
    }

    /** Marks the dispatcher's last message of a run with the reason why the run ended, such as {@code met}. */
    public Draft stop(@Nullable String reason) {
        this.stop = reason;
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
                stop);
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
