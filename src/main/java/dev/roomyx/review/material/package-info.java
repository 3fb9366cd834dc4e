/** The text that a review is about: reading it from git or from files, dividing it into parts, and finding quotes in it. */
@NullMarked
package dev.roomyx.review.material;

import org.jspecify.annotations.NullMarked;
