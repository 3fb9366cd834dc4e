/** The {@code client} profile: the terminal UI in which a person watches and steers a room. */
@NullMarked
package dev.roomyx.client;

import org.jspecify.annotations.NullMarked;
