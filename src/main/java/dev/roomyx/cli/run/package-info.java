/** The commands that start a room, such as {@code ask} and {@code review}, and those that choose and compare its agents. */
@NullMarked
package dev.roomyx.cli.run;

import org.jspecify.annotations.NullMarked;
