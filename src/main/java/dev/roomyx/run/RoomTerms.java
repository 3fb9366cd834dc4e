package dev.roomyx.run;

import dev.roomyx.log.Roster;
import dev.roomyx.workspace.Workspace;
import java.util.List;

/**
 * How a new room will be run, which is known once its seats are settled.
 *
 * @param models the agent and the model of each seat, in the roster's order
 */
public record RoomTerms(
        Roster roster, RunSpec spec, List<String> models, Workspace workspace, RunEnvironment environment) {}
