/** The result of a room, computed from its log. Nobody declares it. */
@NullMarked
package dev.roomyx.verdict;

import org.jspecify.annotations.NullMarked;
