/** Connects dispatchers to their chat channels. */
@NullMarked
package dev.roomyx.host.chat;

import org.jspecify.annotations.NullMarked;
