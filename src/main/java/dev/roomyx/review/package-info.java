/**
 * Reviews of a change, as a format beside those of {@code debate}. {@code material} reads, masks and divides the change,
 * {@code format} has the turns, and {@code result} computes the findings from the log.
 */
@NullMarked
package dev.roomyx.review;

import org.jspecify.annotations.NullMarked;
