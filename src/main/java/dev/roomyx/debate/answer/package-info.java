/** A room's answer: the candidate that a person should act on, and why. It is computed from the log, as the verdict is. */
@NullMarked
package dev.roomyx.debate.answer;

import org.jspecify.annotations.NullMarked;
