/** Lets seats read and search a repository through roomyx, so that they need no tools. */
@NullMarked
package dev.roomyx.debate.lookup;

import org.jspecify.annotations.NullMarked;
