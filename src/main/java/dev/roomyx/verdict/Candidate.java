package dev.roomyx.verdict;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.Vote;
import dev.roomyx.text.Keyword;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A pitch, and how the room has judged it. Scores and votes that the owner's later change of the rules voided are left
 * out.
 *
 * @param seq the seq of the pitch
 * @param from its author's id
 * @param status where it stands
 * @param score the median of the scores with each scorer's own level taken out, or {@code null} while there is none
 * @param scores each participant's latest score, by id, in roster order. The author's own is left out.
 * @param votes each participant's latest vote, by id, in roster order
 * @param openChallenges the seqs of the challenges that have no answer
 * @param waitingFor the ids of the participants with no vote that counts
 */
public record Candidate(
        long seq,
        String from,
        Standing status,
        @Nullable Double score,
        Map<String, Double> scores,
        Map<String, Vote> votes,
        List<Long> openChallenges,
        List<String> waitingFor)
        implements ToJson {

    static Candidate fromJson(JsonObject json) {
        JsonObject scores = json.object("scores");
        JsonObject votes = json.object("votes");
        Map<String, Double> scoreById = new LinkedHashMap<>();
        Map<String, Vote> voteById = new LinkedHashMap<>();
        scores.keys().forEach(id -> scoreById.put(id, scores.number(id)));
        votes.keys().forEach(id -> voteById.put(id, Vote.parse(votes.string(id))));
        return new Candidate(
                json.integer("seq", 1),
                json.string("from"),
                Keyword.parse(Standing.values(), json.string("status"), "status"),
                json.optionalNumber("score"),
                scoreById,
                voteById,
                json.items("open_challenges", Number.class).stream()
                        .map(Number::longValue)
                        .toList(),
                json.items("waiting_for", String.class));
    }

    Candidate withStatus(Standing other) {
        return new Candidate(seq, from, other, score, scores, votes, openChallenges, waitingFor);
    }

    /** Returns how many participants vote {@code yes} or {@code reservations}. */
    public long backers() {
        return votes.values().stream().filter(Vote::backs).count();
    }

    @Override
    public JsonObject toJson() {
        JsonObject scoreById = new JsonObject();
        JsonObject voteById = new JsonObject();
        scores.forEach(scoreById::put);
        votes.forEach((id, vote) -> voteById.put(id, vote.word()));
        return new JsonObject()
                .put("seq", seq)
                .put("from", from)
                .put("status", status.word())
                .putNullable("score", score)
                .put("scores", scoreById)
                .put("votes", voteById)
                .put("open_challenges", openChallenges)
                .put("waiting_for", waitingFor);
    }
}
