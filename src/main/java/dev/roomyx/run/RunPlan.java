package dev.roomyx.run;

import dev.roomyx.agent.ChildProcessLedger;
import dev.roomyx.agent.catalog.PricedAgent;
import dev.roomyx.debate.RunLimits;
import dev.roomyx.log.Roster;
import dev.roomyx.platform.git.Git;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * All that a run needs besides its room. It is made, and so checked, before anything is written.
 *
 * @param agents the agent of each ref that the spec names
 * @param directory the folder that seats with tools may read
 * @param children where the agents note the processes that they start
 */
record RunPlan(
        RunSpec spec,
        RunLimits limits,
        Map<String, PricedAgent> agents,
        Path directory,
        ChildProcessLedger children,
        Git git) {
    /** Returns the agent and the model of each participant. */
    List<String> modelsOf(Roster roster) {
        return roster.ids().stream()
                .map(id -> spec.seats().agentOf(id, roster))
                .map(ref -> agents.containsKey(ref)
                        ? ref + "=" + agents.get(ref).runtime().model()
                        : ref)
                .toList();
    }
}
