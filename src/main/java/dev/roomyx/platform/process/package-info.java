/**
 * This process, its threads and its children: background work, signals, shutting down, and plugins. All that differs between
 * operating systems is here too.
 */
@NullMarked
package dev.roomyx.platform.process;

import org.jspecify.annotations.NullMarked;
