/** Scripts that run many short-lived agents, in JavaScript that can reach nothing else. */
@NullMarked
package dev.roomyx.host.workflow;

import org.jspecify.annotations.NullMarked;
