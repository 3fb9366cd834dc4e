/** The host's SQLite database and its log. */
@NullMarked
package dev.roomyx.host.store;

import org.jspecify.annotations.NullMarked;
