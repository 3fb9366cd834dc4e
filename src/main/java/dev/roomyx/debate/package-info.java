/** A dispatcher in code: it seats agents, holds their debate in rounds, and stops at a verdict or a bound. */
@NullMarked
package dev.roomyx.debate;

import org.jspecify.annotations.NullMarked;
