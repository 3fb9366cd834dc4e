/** The {@code cli} profile: an interactive console in which every command works. */
@NullMarked
package dev.roomyx.cli.console;

import org.jspecify.annotations.NullMarked;
