/** The commands that set up, run and operate the host. */
@NullMarked
package dev.roomyx.cli.host;

import org.jspecify.annotations.NullMarked;
