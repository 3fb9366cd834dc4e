/** Finds keys, tokens and passwords in text by their content, and masks them. */
@NullMarked
package dev.roomyx.secret;

import org.jspecify.annotations.NullMarked;
