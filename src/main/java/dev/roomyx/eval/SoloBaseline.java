package dev.roomyx.eval;

/**
 * One way of asking a single agent.
 *
 * @param agent its place in the {@link EvalPanel}, from 0
 * @param isChecked whether it is asked a second time, to check its own answer
 */
public record SoloBaseline(int agent, String ref, boolean isChecked) {

    /** Returns the name under which its replies are stored. */
    public String step() {
        return (isChecked ? "checked " : "alone ") + (agent + 1);
    }

    /** Returns the same agent without the check. */
    public SoloBaseline alone() {
        return new SoloBaseline(agent, ref, false);
    }

    /** Returns the same agent with the check. */
    public SoloBaseline checked() {
        return new SoloBaseline(agent, ref, true);
    }

    /** Returns its name in a table or a sentence. */
    public String name() {
        return isChecked ? ref + " with a self-check" : ref;
    }
}
