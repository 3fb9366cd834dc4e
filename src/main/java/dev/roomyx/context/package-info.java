/** Reads the files and folders that a user hands to a room, without what does not belong in a prompt. */
@NullMarked
package dev.roomyx.context;

import org.jspecify.annotations.NullMarked;
