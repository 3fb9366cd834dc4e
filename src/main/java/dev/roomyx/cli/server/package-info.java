/** The commands that start the room, management and client profiles. */
@NullMarked
package dev.roomyx.cli.server;

import org.jspecify.annotations.NullMarked;
