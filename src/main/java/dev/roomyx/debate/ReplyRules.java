package dev.roomyx.debate;

import static java.util.stream.Collectors.joining;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Threshold;
import dev.roomyx.log.Vote;
import dev.roomyx.text.Keyword;
import dev.roomyx.text.Resources;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a seat may answer to one assignment. Agents are asked for structured output, but none is trusted to keep to it.
 *
 * @param targets the seqs that it may reply to
 */
record ReplyRules(TurnRequest assignment, Set<Long> targets, Threshold bar) {
    private static final int MAX_BODY_CHARS = 50_000;
    private static final int MAX_MESSAGES = 200;
    private static final Pattern FENCED = Pattern.compile("(?s)```\\w*+\\s*+(\\{.*})\\s*+```");

    static JsonObject schema() {
        return Json.parseObject(Resources.text("prompts/reply.schema.json"));
    }

    static ReplyRules of(TurnRequest assignment, DebateState debate) {
        Collection<Long> targets = switch (assignment.phase()) {
            case PITCH -> debate.pitchesOf(assignment.seat());
            case ANSWER -> debate.inquiries().keySet();
            case CHALLENGE, SCORE, VOTE -> assignment.subjects();
        };
        return new ReplyRules(
                assignment, Set.copyOf(targets), debate.state().goal().threshold());
    }

    /** The reply's messages; none for a pass. A fault is an error whose message can be sent back to the seat. */
    List<SeatMessage> read(String reply) {
        List<SeatMessage> statements = Json.parseObject(unwrapped(reply)).list("messages", this::statement);
        if (statements.size() > (assignment.phase() == Phase.PITCH ? 1 : MAX_MESSAGES)) {
            throw new RoomyxException(
                    assignment.phase() == Phase.PITCH
                            ? "it has more than one pitch"
                            : "it has more than " + MAX_MESSAGES + " messages");
        }
        if (assignment.phase().kinds().contains(Kind.VOTE)
                && statements.stream().map(SeatMessage::inReplyTo).distinct().count() < statements.size()) {
            throw new RoomyxException("it judges one candidate twice");
        }
        return statements;
    }

    /** Local models put their reasoning first, and many put JSON in a code fence. */
    private static String unwrapped(String reply) {
        String text = reply.strip();
        if (text.startsWith("<think>") && text.contains("</think>")) {
            text = text.substring(text.indexOf("</think>") + "</think>".length())
                    .strip();
        }
        Matcher fenced = FENCED.matcher(text).region(Math.max(0, text.indexOf("```")), text.length());
        return !text.startsWith("{") && fenced.lookingAt() ? fenced.group(1) : text;
    }

    private SeatMessage statement(JsonObject json) {
        Phase phase = assignment.phase();
        Kind kind = Keyword.find(Kind.values(), json.string("kind"));
        if (kind == null || !phase.kinds().contains(kind)) {
            throw new RoomyxException("in the " + phase.word() + " phase, \"kind\" must be "
                    + phase.kinds().stream().map(Kind::word).collect(joining(" or ")));
        }
        String body = json.string("body");
        if ((body.isBlank() && kind != Kind.VOTE) || body.length() > MAX_BODY_CHARS) {
            throw new RoomyxException("a \"body\" must have from 1 to " + MAX_BODY_CHARS + " characters");
        }
        return new SeatMessage(
                kind,
                body,
                target(json),
                phase == Phase.SCORE ? score(json) : null,
                phase == Phase.VOTE ? Vote.parse(json.string("vote")) : null);
    }

    private @Nullable Long target(JsonObject json) {
        Long target = json.optionalInteger("in_reply_to", 1);
        boolean pitching = assignment.phase() == Phase.PITCH;
        if (target == null ? !pitching : !targets.contains(target)) {
            throw new RoomyxException("\"in_reply_to\" must be "
                    + (pitching ? "null, or the seq of a pitch of your own" : "one of " + assignment.subjects()));
        }
        return target;
    }

    private double score(JsonObject json) {
        double score = json.number("score");
        if (!bar.isOnScale(score)) {
            throw new RoomyxException("a \"score\" must be from " + bar.scale());
        }
        return score;
    }
}
