/** Seats that agents play: which agent takes which seat, what it is told, and how its failures are met. */
@NullMarked
package dev.roomyx.debate.seat;

import org.jspecify.annotations.NullMarked;
