/** The questions that commands, tools and the terminal UI ask of a room, and their answers. */
@NullMarked
package dev.roomyx.query;

import org.jspecify.annotations.NullMarked;
