/** The scrolling list of messages: its window on the log, layout, filter, search and export. */
@NullMarked
package dev.roomyx.client.stream;

import org.jspecify.annotations.NullMarked;
