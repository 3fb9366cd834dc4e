package dev.roomyx.eval;

import dev.roomyx.eval.suite.EvalCase;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The agents that an evaluation compares.
 *
 * @param refs the agents, in the order given
 * @param judge the agent that weighs replies to questions without an answer, or {@code null}
 */
public record EvalPanel(List<String> refs, @Nullable String judge) {

    /** Returns the arms in which one agent answers: each alone, and then each after checking its own answer. */
    public List<SoloBaseline> singleArms() {
        return Stream.of(false, true)
                .flatMap(isChecked -> IntStream.range(0, refs.size())
                        .mapToObj(agent -> new SoloBaseline(agent, refs.get(agent), isChecked)))
                .toList();
    }

    /** Returns the name of the step in which the judge sees an arm's reply before the room's, or after it. */
    public String judgementStep(SoloBaseline arm, boolean isRoomFirst) {
        return arm.step() + (isRoomFirst ? " after the room, by " : " before the room, by ") + judge;
    }

    /** Returns the names of all the steps of a case. */
    public List<String> stepsOf(EvalCase each) {
        List<String> steps = new ArrayList<>(List.of(CaseRecord.ROOM));
        for (SoloBaseline arm : singleArms()) {
            steps.add(arm.step());
            if (each.expected() == null) {
                steps.addAll(List.of(judgementStep(arm, true), judgementStep(arm, false)));
            }
        }
        return steps;
    }
}
