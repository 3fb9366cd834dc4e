/**
 * Files, processes, the network and git, and with them all that differs between operating systems. The exception is that
 * {@code host.setup} chooses between systemd and launchd.
 */
@NullMarked
package dev.roomyx.platform;

import org.jspecify.annotations.NullMarked;
