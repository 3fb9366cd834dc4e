/** Starts, continues, stops and describes the runs of rooms, by the same rules for every entrance. */
@NullMarked
package dev.roomyx.run;

import org.jspecify.annotations.NullMarked;
