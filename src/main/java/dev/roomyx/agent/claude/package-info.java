/** Claude Code, as a resident {@code claude --print} process that speaks stream-json. */
@NullMarked
package dev.roomyx.agent.claude;

import org.jspecify.annotations.NullMarked;
