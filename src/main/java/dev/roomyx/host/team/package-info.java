/** A leader with teammates of its own, who share one directory. */
@NullMarked
package dev.roomyx.host.team;

import org.jspecify.annotations.NullMarked;
