/** Rooms that a dispatcher convenes, each held by a child {@code roomyx run}. */
@NullMarked
package dev.roomyx.host.rooms;

import org.jspecify.annotations.NullMarked;
