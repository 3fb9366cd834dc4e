/** The rooms that a user has had: finding one by its id, listing and searching them, adding up their use, and deleting one. */
@NullMarked
package dev.roomyx.run.history;

import org.jspecify.annotations.NullMarked;
