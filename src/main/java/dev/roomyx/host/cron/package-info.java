/** Prompts that agents schedule for themselves. */
@NullMarked
package dev.roomyx.host.cron;

import org.jspecify.annotations.NullMarked;
