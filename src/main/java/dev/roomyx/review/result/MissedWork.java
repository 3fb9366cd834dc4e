package dev.roomyx.review.result;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import java.util.List;

/**
 * What one seat has not done in a review.
 *
 * @param paths the files that it has not read in full
 * @param votes the seqs of the reports on which it has not voted
 */
public record MissedWork(String seat, List<String> paths, List<Long> votes) implements ToJson {

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("seat", seat).put("paths", paths).put("missed_votes", votes);
    }
}
