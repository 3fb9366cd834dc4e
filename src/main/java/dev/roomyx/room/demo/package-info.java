/** The bundled sample room, and its replay. */
@NullMarked
package dev.roomyx.room.demo;

import org.jspecify.annotations.NullMarked;
