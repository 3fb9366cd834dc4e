/** Finds the project's rooms, and keeps what the pages need of each log current. */
@NullMarked
package dev.roomyx.web.catalog;

import org.jspecify.annotations.NullMarked;
