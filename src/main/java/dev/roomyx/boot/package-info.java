/** Starts the Spring context of one profile. */
@NullMarked
package dev.roomyx.boot;

import org.jspecify.annotations.NullMarked;
