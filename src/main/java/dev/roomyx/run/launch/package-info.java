/** Launches a run in a process of its own. */
@NullMarked
package dev.roomyx.run.launch;

import org.jspecify.annotations.NullMarked;
