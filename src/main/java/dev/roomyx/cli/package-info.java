/** The command line. Each command is one {@code @Command} method, run one-shot or from the console. */
@NullMarked
package dev.roomyx.cli;

import org.jspecify.annotations.NullMarked;
