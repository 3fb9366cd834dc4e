/** The {@code room} profile: one log served over MCP, with or without a dispatcher attached. */
@NullMarked
package dev.roomyx.room;

import org.jspecify.annotations.NullMarked;
