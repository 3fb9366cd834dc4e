/** Files that several processes share: locks, atomic replacement, backups and watching for change. */
@NullMarked
package dev.roomyx.storage;

import org.jspecify.annotations.NullMarked;
