/** Binds the words of a command line to a method that has Spring Shell's annotations, without a Spring context. */
@NullMarked
package dev.roomyx.cli.binding;

import org.jspecify.annotations.NullMarked;
