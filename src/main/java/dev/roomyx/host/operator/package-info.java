/** The tools that the {@code roomyx host} commands call. They need the operator's token, which no agent has. */
@NullMarked
package dev.roomyx.host.operator;

import org.jspecify.annotations.NullMarked;
