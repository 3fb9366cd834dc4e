package dev.roomyx.log;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Keyword;
import org.jspecify.annotations.Nullable;

/**
 * One message of a log, as it is stored. To write one, make a {@link Draft}. Components that a message does not have
 * are {@code null}.
 *
 * @param seq its number in the log, from 1
 * @param from its author: as a rule a participant's id, {@code owner} or {@code dispatcher}
 * @param body its text
 * @param kind the word of a {@link Kind}, or whatever another program wrote
 * @param inReplyTo the seq of the message that it replies to
 * @param change what it changes of the goal or the roster
 * @param ts when it was written, in ISO 8601
 * @param seen the highest seq that its author had been shown
 * @param key its retry key, which makes a repeated append harmless
 * @param score its author's score for the pitch that it replies to
 * @param vote its author's vote on that pitch
 * @param command the owner command that it records
 * @param turn the turn of a run that it belongs to
 * @param marks what part it plays in a run; never {@code null}
 */
public record Message(
        long seq,
        String from,
        String body,
        @Nullable String kind,
        @Nullable Long inReplyTo,
        @Nullable Change change,
        @Nullable String ts,
        @Nullable Long seen,
        @Nullable String key,
        @Nullable Double score,
        @Nullable Vote vote,
        @Nullable CommandRef command,
        @Nullable Turn turn,
        Marks marks)
        implements ToJson {

    /** Creates a message with no marks. */
    public Message(
            long seq,
            String from,
            String body,
            @Nullable String kind,
            @Nullable Long inReplyTo,
            @Nullable Change change,
            @Nullable String ts,
            @Nullable Long seen,
            @Nullable String key,
            @Nullable Double score,
            @Nullable Vote vote,
            @Nullable CommandRef command,
            @Nullable Turn turn) {
        this(seq, from, body, kind, inReplyTo, change, ts, seen, key, score, vote, command, turn, Marks.NONE);
    }

    /**
     * Reads a line of a log, or a message in a tool's result. A key that the npm package does not know counts as absent
     * if its value does not fit: that program accepts any value there, and a log that it reads must open here whole.
     *
     * @throws InvalidJsonException if any other member is missing or has the wrong type
     */
    public static Message fromJson(JsonObject json) {
        String from = json.nonEmptyString("from");
        String kind = json.optionalString("kind");
        Kind known = kind == null ? null : Keyword.find(Kind.values(), kind);
        Change change = json.has("change") ? Change.fromJson(json.object("change")) : null;
        if (change != null && change.kind() != known) {
            throw new InvalidJsonException(
                    "this \"change\" needs the kind " + change.kind().word());
        }
        // Only the owner's messages can record a command.
        CommandRef command = null;
        if (from.equals(Roster.OWNER)) {
            command = json.lenient("command", key -> CommandRef.fromJson(json.object(key)));
        }
        return new Message(
                json.integer("seq", 1),
                from,
                json.string("body"),
                known == null ? kind : known.word(),
                json.optionalInteger("in_reply_to", 1),
                change,
                json.get("ts") instanceof String ts ? ts : null,
                json.lenient("seen", key -> json.integer(key, 0)),
                json.get("key") instanceof String key ? key : null,
                json.lenient("score", json::number),
                json.get("vote") instanceof String vote ? Keyword.find(Vote.values(), vote) : null,
                command,
                json.lenient("turn", key -> Turn.fromJson(json.object(key))),
                Marks.fromJson(json, from));
    }

    /** Returns the message with only the first characters of its text. */
    public Message withBodyCutAt(int maxChars) {
        return body.length() <= maxChars ? this : withBody(body.substring(0, maxChars));
    }

    /** Returns a copy with another text. */
    public Message withBody(String text) {
        return new Message(seq, from, text, kind, inReplyTo, change, ts, seen, key, score, vote, command, turn, marks);
    }

    /** Returns a copy that replies to nothing. */
    public Message withoutReply() {
        return new Message(seq, from, body, kind, null, change, ts, seen, key, score, vote, command, turn, marks);
    }

    Message under(VersionedRule rule) {
        return new Message(
                seq,
                from,
                body,
                kind,
                inReplyTo,
                change,
                ts,
                seen,
                key,
                score,
                vote,
                command,
                turn,
                marks.withRule(rule));
    }

    /** Returns whether the message is marked with this act. */
    public boolean does(Act wanted) {
        return marks.act() == wanted;
    }

    /** Returns whether this is a participant's question to the owner, which is a question that replies to nothing. */
    public boolean asksTheOwner() {
        return is(Kind.QUESTION) && inReplyTo == null && !Roster.isReserved(from);
    }

    /** Returns whether the message is of this kind. */
    public boolean is(Kind wanted) {
        return wanted.name().equalsIgnoreCase(kind);
    }

    /** Returns whether the message records an owner command of this kind. */
    public boolean records(CommandKind wanted) {
        return command != null && command.kind() == wanted;
    }

    /**
     * Returns whether the message changes what pitches are judged by. A score or vote then counts only if its author
     * had seen this message.
     */
    public boolean changesTheRules() {
        return (change instanceof Change.NewGoal && marks.rule() != VersionedRule.KEEPS_SCORES)
                || records(CommandKind.CONSTRAINT)
                || (records(CommandKind.VETO) && inReplyTo == null);
    }

    /** Returns the form that tools and commands print, which lacks the {@code type} of a line in the log. */
    @Override
    public JsonObject toJson() {
        return withExtras(new JsonObject()
                .put("seq", seq)
                .put("from", from)
                .put("in_reply_to", inReplyTo)
                .put("kind", kind)
                .put("body", body));
    }

    /** The form in the log. */
    JsonObject toLine() {
        return withExtras(new JsonObject()
                .put("type", "message")
                .put("seq", seq)
                .put("from", from)
                .put("body", body)
                .put("kind", kind)
                .put("in_reply_to", inReplyTo));
    }

    private JsonObject withExtras(JsonObject json) {
        return json.put("change", change)
                .put("ts", ts)
                .put("seen", seen)
                .put("key", key)
                .put("score", score)
                .put("vote", vote == null ? null : vote.word())
                .put("command", command)
                .put("turn", turn)
                .putAll(marks);
    }

    /** Returns the fields that a retry must repeat. The time, the turn and what its author had seen may differ. */
    String retryContent() {
        return Json.compact(
                new Message(0, from, body, kind, inReplyTo, change, null, null, null, score, vote, command, null));
    }
}
