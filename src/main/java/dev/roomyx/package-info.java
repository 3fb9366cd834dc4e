/** The entry point. Each package beneath is one capability; {@code docs/architecture.md} has the layers. */
@NullMarked
package dev.roomyx;

import org.jspecify.annotations.NullMarked;
