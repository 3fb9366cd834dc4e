package dev.roomyx.run;

import dev.roomyx.agent.ChildProcessLedger;
import dev.roomyx.agent.catalog.PricedAgent;
import dev.roomyx.debate.RunLimits;
import dev.roomyx.platform.git.Git;
import java.nio.file.Path;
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
        Git git) {}
