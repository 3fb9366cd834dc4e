package dev.roomyx.eval.result;

import dev.roomyx.eval.CaseAttempt;
import dev.roomyx.eval.EvalPlan;
import dev.roomyx.eval.SoloBaseline;
import dev.roomyx.eval.suite.EvalCase;
import dev.roomyx.eval.suite.Suite;
import dev.roomyx.eval.suite.SuiteFile;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the stored replies to a suite come to. */
public final class EvalResult implements ToJson {

    /** Above this accuracy of the best agent, a suite leaves a room little to gain. */
    private static final double TOO_EASY = 0.95;

    private static final int TITLE_CHARS = 200;

    /**
     * A case on which the room and the best agent differ.
     *
     * @param log the log of its room
     */
    record Difference(
            String label,
            String title,
            @Nullable String expected,
            String roomAnswer,
            String agentAnswer,
            boolean isRoomBetter,
            Path log)
            implements ToJson {

        @Override
        public JsonObject toJson() {
            return new JsonObject()
                    .put("label", label)
                    .put("question", title)
                    .putNullable("answer", expected)
                    .put("room", roomAnswer)
                    .put("agent", agentAnswer)
                    .put("better", isRoomBetter ? "room" : "agent")
                    .put("log", log.toString());
        }
    }

    private final EvalPlan plan;
    private final Tally tally;
    private final List<Difference> differences = new ArrayList<>();

    /** Reads and grades the replies that are stored for a plan. */
    public EvalResult(EvalPlan plan) {
        this.plan = plan;
        this.tally = new Tally(plan.panel());
        forEachCase(tally::add);
        forEachCase(this::noteDifference);
    }

    private void forEachCase(Consumer<GradedCase> action) {
        suite().forEach(each -> action.accept(new GradedCase(each, plan.folder().read(each), plan.panel())));
    }

    private void noteDifference(GradedCase each) {
        SoloBaseline best = tally.bestAgent();
        int outcome = each.isDone() ? each.roomAgainst(best).orElse(0) : 0;
        if (outcome != 0) {
            EvalCase asked = each.asked();
            Function<CaseAttempt, String> shown =
                    attempt -> SafeText.excerpt(each.isJudged() ? attempt.text() : attempt.answer(), TITLE_CHARS);
            differences.add(new Difference(
                    asked.label(),
                    SafeText.excerpt(asked.title(), TITLE_CHARS),
                    asked.expected(),
                    shown.apply(each.room()),
                    shown.apply(each.of(best)),
                    outcome > 0,
                    each.record().roomLog()));
        }
    }

    /** Returns whether the room has answered any question. */
    public boolean hasRoomAnswers() {
        return tally.room().failed() < tally.done();
    }

    Suite suite() {
        return plan.request().suite();
    }

    Tally tally() {
        return tally;
    }

    List<Difference> differences() {
        return differences;
    }

    Conclusion conclusion() {
        return Conclusion.of(tally.singles());
    }

    /** Returns the rows of the table. One agent has no vote, and neither have replies that only a judge can weigh. */
    List<Score> rows() {
        List<Score> rows = new ArrayList<>();
        tally.agents().forEach(arm -> rows.addAll(List.of(tally.of(arm), tally.of(arm.checked()))));
        if (tally.agents().size() > 1 && tally.judged() < tally.done()) {
            rows.add(tally.vote());
        }
        rows.add(tally.room());
        return rows;
    }

    /** Such as {@code 100 questions (mine.csv), with 1600 calls, 900,000 tokens, $4.20.} */
    String headline() {
        String noun = suite().pairs().isEmpty() ? "question" : "review";
        String count =
                (tally.done() == tally.planned() ? "" : tally.done() + " of ") + Numbers.count(tally.planned(), noun);
        return count + " (" + suite().name() + "), with " + tally.usage().describe() + ".";
    }

    /** Returns the agents that are surely weaker than the best one, unless the room surely beats that one with their help. */
    private List<SoloBaseline> weakSeats() {
        if (tally.of(tally.bestAgent()).roomGain().low() > 0) {
            return List.of();
        }
        return tally.agents().stream()
                .filter(arm -> tally.between(tally.bestAgent(), arm).low() > 0)
                .toList();
    }

    /** Returns what a reader should know beside the table, a paragraph each. */
    List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (!suite().pairs().isEmpty()) {
            notes.add(
                    "This is a rough measure. A finding counts as right if it is on a line that a later fix changed, but a fix may be unrelated to the"
                            + " commit, as three in a sample of ten were. Only the room can look things up, and false findings are not counted.");
        }
        if (tally.judged() > 0 && conclusion().kind() != Conclusion.Kind.NOTHING_COMPARED) {
            notes.add("A model, " + plan.panel().judge() + ", judged " + Numbers.count(tally.judged(), "question")
                    + ", blind and in both orders. A preference counts only if it held in both. It took "
                    + tally.judge().usage().describe() + ".");
        }
        Stream.concat(rows().stream(), Stream.of(tally.judge()))
                .filter(score -> !score.firstFailure().isEmpty())
                .forEach(score -> notes.add(describeFailures(score)));
        weakSeats().forEach(weak -> notes.add(describeWeakSeat(weak)));
        if (suite().pairs().isEmpty() && tally.of(tally.bestAgent()).accuracy() >= TOO_EASY) {
            notes.add("One agent gets nearly all of these right, so harder questions would say more.");
        } else if (suite() instanceof SuiteFile
                && tally.room().graded() > 0
                && rows().stream().allMatch(score -> score.right() == 0)) {
            notes.add("Nobody got any question right. Check that the suite's answers are right, and short.");
        }
        return notes;
    }

    private static String describeFailures(Score score) {
        String despite = score.partial() == 0
                ? ""
                : " It was right despite a failed call " + Numbers.count(score.partial(), "time") + ".";
        String failed =
                score.name() + " had a failed call " + Numbers.count(score.failed() + score.partial(), "time") + ".";
        return failed + despite
                + " None of those counts as wrong or toward a gain, and the same command tries them again. The first cause: "
                + score.firstFailure();
    }

    private String describeWeakSeat(SoloBaseline weak) {
        SoloBaseline best = tally.bestAgent();
        long misled = tally.timesMisled(best, weak);
        String gap = String.format(
                Locale.ROOT,
                "%.1f points behind %s",
                100 * tally.between(best, weak).gain(),
                best.ref());
        if (misled == 0 || tally.of(best).roomGain().gain() > 0) {
            return weak.ref() + " is a weak seat, " + gap + ". Try the room without it.";
        }
        return weak.ref() + " drags the room down. It is " + gap + ". On " + Numbers.count(misled, "question")
                + " that " + best.ref() + " had right, the room gave the wrong answer of " + weak.ref() + ".";
    }

    @Override
    public JsonObject toJson() {
        Conclusion conclusion = conclusion();
        List<JsonObject> agents = tally.agents().stream()
                .map(arm -> new JsonObject()
                        .put("ref", arm.ref())
                        .putAll(tally.of(arm))
                        .put("self_check", tally.of(arm.checked())))
                .toList();
        return new JsonObject()
                .put("questions", tally.done())
                .put("planned", tally.planned())
                .put("agents", agents)
                .put("vote", tally.vote())
                .put("room", tally.room())
                .put(
                        "judge",
                        tally.judged() == 0
                                ? null
                                : new JsonObject()
                                        .put("ref", plan.panel().judge())
                                        .put("questions", tally.judged())
                                        .put("failed", tally.judge().failed())
                                        .put("usage", tally.judge().usage()))
                .put("usage", tally.usage())
                .put("best_agent", tally.bestAgent().ref())
                .put("weak_seats", weakSeats().stream().map(SoloBaseline::ref).toList())
                .put("differences", differences)
                .put("pairs", suite().pairs().isEmpty() ? null : suite().pairs())
                .put("notes", notes())
                .put("conclusion", conclusion.kind().word())
                .put("questions_needed", conclusion.questionsNeeded())
                .put("sentence", conclusion.sentence());
    }
}
