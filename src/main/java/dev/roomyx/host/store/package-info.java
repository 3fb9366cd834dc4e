/** What a host must not lose, in SQLite, and its log. */
@NullMarked
package dev.roomyx.host.store;

import org.jspecify.annotations.NullMarked;
