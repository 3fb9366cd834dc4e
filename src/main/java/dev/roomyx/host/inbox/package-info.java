/** Each hosted agent's durable queue of messages, and the rules of delivery. */
@NullMarked
package dev.roomyx.host.inbox;

import org.jspecify.annotations.NullMarked;
