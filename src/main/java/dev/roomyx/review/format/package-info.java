/** How a review is held: the turns that are due, their prompts, and the reading of findings and votes. */
@NullMarked
package dev.roomyx.review.format;

import org.jspecify.annotations.NullMarked;
