/** The commands that create, read, write and steer a room's log. */
@NullMarked
package dev.roomyx.cli.room;

import org.jspecify.annotations.NullMarked;
