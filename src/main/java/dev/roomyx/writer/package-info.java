/** Who may append to a log: leases for dispatchers that keep running, claims for those that do not. */
@NullMarked
package dev.roomyx.writer;

import org.jspecify.annotations.NullMarked;
