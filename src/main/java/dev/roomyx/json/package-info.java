/** JSON on Jackson's streaming API, since loading its data binding would double the time of a one-shot command. */
@NullMarked
package dev.roomyx.json;

import org.jspecify.annotations.NullMarked;
