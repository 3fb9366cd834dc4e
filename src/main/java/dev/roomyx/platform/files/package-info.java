/** Files that several processes share: locks, atomic replacement, backups and watching for change. */
@NullMarked
package dev.roomyx.platform.files;

import org.jspecify.annotations.NullMarked;
