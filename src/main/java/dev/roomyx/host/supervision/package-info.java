/** Starts, feeds, restarts and stops the runtime of each hosted agent. */
@NullMarked
package dev.roomyx.host.supervision;

import org.jspecify.annotations.NullMarked;
