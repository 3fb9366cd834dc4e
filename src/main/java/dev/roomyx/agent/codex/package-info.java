/** Codex, through {@code codex app-server}. */
@NullMarked
package dev.roomyx.agent.codex;

import org.jspecify.annotations.NullMarked;
