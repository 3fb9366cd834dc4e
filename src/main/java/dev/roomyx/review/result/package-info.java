/** The result of a review, computed from its log: the findings, their status, and what was not reviewed. */
@NullMarked
package dev.roomyx.review.result;

import org.jspecify.annotations.NullMarked;
