/** Which rooms a project serves now, which it has closed, and where its files lie. */
@NullMarked
package dev.roomyx.registry;

import org.jspecify.annotations.NullMarked;
