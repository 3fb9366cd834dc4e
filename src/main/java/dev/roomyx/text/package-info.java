/** Text for people: safe for a terminal, measured in cells, wrapped and worded. */
@NullMarked
package dev.roomyx.text;

import org.jspecify.annotations.NullMarked;
