/** The {@code host} profile: one process that keeps dispatchers on call, with all that they start. */
@NullMarked
package dev.roomyx.host;

import org.jspecify.annotations.NullMarked;
