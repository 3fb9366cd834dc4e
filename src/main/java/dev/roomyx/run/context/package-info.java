/** Reads the files and folders that a user hands to a room, without what does not belong in a prompt. */
@NullMarked
package dev.roomyx.run.context;

import org.jspecify.annotations.NullMarked;
