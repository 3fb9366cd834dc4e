/** The page that starts a room or a review, and the demo. */
@NullMarked
package dev.roomyx.web.start;

import org.jspecify.annotations.NullMarked;
