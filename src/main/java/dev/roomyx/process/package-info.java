/** This process and its threads: background work, signals, shutting down, and plugins. */
@NullMarked
package dev.roomyx.process;

import org.jspecify.annotations.NullMarked;
