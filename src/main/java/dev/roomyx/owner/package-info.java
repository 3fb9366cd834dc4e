/** What the owner of a room orders: queued until the dispatcher acknowledges it, and recorded in the log. */
@NullMarked
package dev.roomyx.owner;

import org.jspecify.annotations.NullMarked;
