/** The one exception type that reaches a user. */
@NullMarked
package dev.roomyx.error;

import org.jspecify.annotations.NullMarked;
