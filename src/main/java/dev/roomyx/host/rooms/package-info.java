/** Rooms that a dispatcher convenes, each run on a thread of the host's. */
@NullMarked
package dev.roomyx.host.rooms;

import org.jspecify.annotations.NullMarked;
