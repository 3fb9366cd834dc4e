package dev.roomyx.host.supervision;

import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Keyword;
import dev.roomyx.text.Timestamps;
import java.time.Instant;

/**
 * What an agent is doing at the moment.
 *
 * @param since when it became busy, idle or waiting
 * @param detail the tool that a busy agent is in, or what a waiting one waits for. It may be empty.
 */
public record WorkStatus(Activity activity, Instant since, String detail) {

    /** Whether an agent has a turn, has no work, or has work that cannot go on. */
    public enum Activity implements Keyword {
        BUSY,
        IDLE,
        WAITING
    }

    /** Returns the status after a change. It keeps its start if the activity is the same. */
    WorkStatus changedTo(Activity newActivity, String newDetail, Instant now) {
        return new WorkStatus(newActivity, newActivity == activity ? since : now, newDetail);
    }

    /** Says it in words that follow "is", such as {@code busy for 3m, in Bash}. */
    public String describe(Instant now) {
        String start = activity.word() + " for " + Timestamps.age(since, now);
        if (detail.isEmpty()) {
            return start;
        }
        return start + (activity == Activity.BUSY ? ", in " : ": ") + detail;
    }

    /** The members that it adds to an agent's row in the host's status. */
    public JsonObject toJson(Instant now) {
        JsonObject json = new JsonObject().put("activity", activity.word()).put("since", since.toString());
        if (!detail.isEmpty()) {
            json.put(activity == Activity.BUSY ? "tool" : "waiting_for", detail);
        }
        return json.put("summary", describe(now));
    }
}
