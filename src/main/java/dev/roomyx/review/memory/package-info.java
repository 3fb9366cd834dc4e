/** What a review takes over from earlier ones: the files that they have read, their findings, and the dismissals. */
@NullMarked
package dev.roomyx.review.memory;

import org.jspecify.annotations.NullMarked;
