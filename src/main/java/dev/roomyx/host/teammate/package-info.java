/** Agents that a dispatcher or a leader starts to do work, and the folders that they work in. */
@NullMarked
package dev.roomyx.host.teammate;

import org.jspecify.annotations.NullMarked;
