package dev.roomyx.debate;

/** A budget that a run shares with others, so that what is left of it changes while the run goes on. Any thread may call it. */
@FunctionalInterface
public interface SharedBudget {
    /**
     * Reserves so much for the run, in place of its earlier claim. If there is no room for that, the earlier claim stands.
     *
     * @param total all that the run has used since it started, and what it is about to use
     * @return whether there was room
     */
    boolean tryClaim(ExpectedUsage total);

    /** Is asked just before a step with so many turns begins, and stops the run by returning false. */
    default boolean allowsStep(int turns) {
        return true;
    }
}
