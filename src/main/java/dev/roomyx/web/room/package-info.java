/** The pages that list, show and steer rooms. */
@NullMarked
package dev.roomyx.web.room;

import org.jspecify.annotations.NullMarked;
