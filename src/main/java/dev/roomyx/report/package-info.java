/** A room for people to read: its transcript as text, its verdict as a table, and the decision record. */
@NullMarked
package dev.roomyx.report;

import org.jspecify.annotations.NullMarked;
