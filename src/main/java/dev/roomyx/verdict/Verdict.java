package dev.roomyx.verdict;

import static java.util.Objects.requireNonNull;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every candidate of a room, in the order in which they were pitched. {@code docs/verdict.md} has the rules. */
public record Verdict(List<Candidate> candidates) implements ToJson {

    /** The verdict on a log with this first line and these messages. */
    public static Verdict of(RoomState firstState, Iterable<Message> messages) {
        VerdictCalculator calculator = new VerdictCalculator(firstState);
        messages.forEach(calculator::add);
        return calculator.verdict();
    }

    public static Verdict fromJson(JsonObject json) {
        return new Verdict(json.list("candidates", Candidate::fromJson));
    }

    /** The agreed candidate with the highest score, the earliest on a tie; {@code null} while the goal is not met. */
    public @Nullable Candidate winner() {
        Candidate best = null;
        for (Candidate candidate : candidates) {
            if (candidate.status() == Standing.AGREED
                    && (best == null || requireNonNull(candidate.score()) > requireNonNull(best.score()))) {
                best = candidate;
            }
        }
        return best;
    }

    /** The highest score that anyone gave and that counts, or 0. */
    public double highestScore() {
        return candidates.stream()
                .flatMap(candidate -> candidate.scores().values().stream())
                .reduce(0.0, Math::max);
    }

    @Override
    public JsonObject toJson() {
        Candidate winner = winner();
        return new JsonObject()
                .put("status", winner != null ? "met" : "open")
                .putNullable("winner", winner != null ? winner.seq() : null)
                .put("candidates", candidates);
    }
}
