package dev.roomyx.eval;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.Spending;
import dev.roomyx.text.Keyword;

/**
 * How far one step of a case has come.
 *
 * @param text the reply, or why there is none
 * @param answer the part of the reply that is graded
 * @param usage what all tries at the step have used
 */
public record CaseAttempt(Status status, String text, String answer, Spending usage) implements ToJson {

    /** The attempt at a step that has not been begun. */
    static final CaseAttempt NONE = new CaseAttempt(Status.OPEN, "", "", Spending.NONE);

    /** Whether a step has a reply. */
    public enum Status implements Keyword {
        /** It has not been begun, or was broken off. */
        OPEN,
        ANSWERED,
        /** A room has answered although a service failed it in some turn, so it was not the room that is to be measured. */
        PARTIAL,
        /** Its call, or one that it needs, has failed. A later run tries it again. */
        FAILED
    }

    public boolean isAnswered() {
        return status == Status.ANSWERED;
    }

    /** Returns the same attempt with more used. */
    CaseAttempt plus(Spending more) {
        return new CaseAttempt(status, text, answer, usage.plus(more));
    }

    static CaseAttempt fromJson(JsonObject json) {
        return new CaseAttempt(
                Keyword.parse(Status.values(), json.string("status"), "status"),
                json.text("text"),
                json.text("answer"),
                Spending.NONE.plus(Spending.fromJson(json.object("usage"))));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("status", status.word())
                .put("text", text)
                .put("answer", answer)
                .put("usage", usage);
    }
}
