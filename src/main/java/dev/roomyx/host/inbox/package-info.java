/** Agents and their inboxes. Every input to an agent passes through here; {@link dev.roomyx.host.inbox.AgentInbox} has the rules. */
@NullMarked
package dev.roomyx.host.inbox;

import org.jspecify.annotations.NullMarked;
