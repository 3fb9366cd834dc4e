/**
 * Holds a room's debate. A {@link dev.roomyx.debate.DebateFormat} decides from the log who is asked what, a
 * {@link dev.roomyx.debate.Seat} answers, and the {@link dev.roomyx.debate.DebateRunner} joins the two.
 */
@NullMarked
package dev.roomyx.debate;

import org.jspecify.annotations.NullMarked;
