/** Starts, stops and describes the configured dispatchers, and applies a changed config. */
@NullMarked
package dev.roomyx.host.dispatcher;

import org.jspecify.annotations.NullMarked;
