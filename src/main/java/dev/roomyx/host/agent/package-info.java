/** The host's agents as they are stored: their roles, states and recent activity. */
@NullMarked
package dev.roomyx.host.agent;

import org.jspecify.annotations.NullMarked;
