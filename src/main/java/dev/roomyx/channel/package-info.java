/** How people reach a host's dispatcher, and how it answers them. */
@NullMarked
package dev.roomyx.channel;

import org.jspecify.annotations.NullMarked;
