/** The bundled sample room, and its replay. */
@NullMarked
package dev.roomyx.demo;

import org.jspecify.annotations.NullMarked;
