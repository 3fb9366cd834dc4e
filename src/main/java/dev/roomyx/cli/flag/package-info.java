/** Groups of flags that several commands share. */
@NullMarked
package dev.roomyx.cli.flag;

import org.jspecify.annotations.NullMarked;
