/** The commands that hold a debate: {@code run} and {@code demo}. */
@NullMarked
package dev.roomyx.cli.run;

import org.jspecify.annotations.NullMarked;
