/** What the terminal UI knows of a room, and the background work that keeps it current. */
@NullMarked
package dev.roomyx.client.model;

import org.jspecify.annotations.NullMarked;
