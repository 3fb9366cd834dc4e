/** The files through which someone outside a run gets the turns of a seat, and hands in replies. */
@NullMarked
package dev.roomyx.debate.outside;

import org.jspecify.annotations.NullMarked;
