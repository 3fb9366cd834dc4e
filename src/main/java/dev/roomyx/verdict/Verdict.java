package dev.roomyx.verdict;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomState;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of a room, computed from its log alone. {@code docs/debates.md} has the rules.
 *
 * @param candidates every pitch with its judgement, in the order in which they were pitched
 * @param warnings sentences on what in the log makes the result doubtful, such as seqs that repeat
 */
public record Verdict(List<Candidate> candidates, List<String> warnings) implements ToJson {

    /** Creates a verdict without warnings. */
    public Verdict(List<Candidate> candidates) {
        this(candidates, List.of());
    }

    /**
     * Computes the verdict on a log.
     *
     * @param firstState the goal and roster before any edit
     * @param messages all of the log's messages, in file order
     */
    public static Verdict of(RoomState firstState, Iterable<Message> messages) {
        VerdictCalculator calculator = new VerdictCalculator(firstState);
        messages.forEach(calculator::add);
        return calculator.verdict();
    }

    /**
     * Reads what {@link #toJson} wrote.
     *
     * @throws RoomyxException if it has another shape
     */
    public static Verdict fromJson(JsonObject json) {
        List<String> warnings = json.has("warnings") ? json.strings("warnings") : List.of();
        return new Verdict(json.list("candidates", Candidate::fromJson), warnings);
    }

    /**
     * Returns the agreed candidate with the highest score, the earliest on a tie, or {@code null} if none is agreed.
     */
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

    /** Returns the highest single score that counts, or 0 if there is none. */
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
                .put("candidates", candidates)
                .put("warnings", warnings.isEmpty() ? null : warnings);
    }

    /** Returns the candidate with this seq, or {@code null} if that is no pitch. */
    public @Nullable Candidate candidate(long seq) {
        return candidates.stream()
                .filter(candidate -> candidate.seq() == seq)
                .findFirst()
                .orElse(null);
    }

    /** Returns the candidates best first: the agreed ones, then the other live ones, then the rest, each group by score. */
    public List<Candidate> ranked() {
        return candidates.stream()
                .sorted(Comparator.comparing((Candidate candidate) -> candidate.status() != Standing.AGREED)
                        .thenComparing(candidate -> !candidate.status().isLive())
                        .thenComparing(candidate -> -requireNonNullElse(candidate.score(), -1.0)))
                .toList();
    }
}
