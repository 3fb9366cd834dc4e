/** The room log: an append-only JSON Lines file that is the only truth about a room. */
@NullMarked
package dev.roomyx.log;

import org.jspecify.annotations.NullMarked;
