/** Rooms that an agent starts through a tool, each in a process of its own that outlives the agent. */
@NullMarked
package dev.roomyx.run.launch;

import org.jspecify.annotations.NullMarked;
