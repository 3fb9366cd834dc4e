/** A full-screen terminal: styled lines out, named keys in. */
@NullMarked
package dev.roomyx.client.terminal;

import org.jspecify.annotations.NullMarked;
