/** Calls the running host from another process, as its operator. */
@NullMarked
package dev.roomyx.host.client;

import org.jspecify.annotations.NullMarked;
