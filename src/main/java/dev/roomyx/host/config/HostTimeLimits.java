package dev.roomyx.host.config;

import java.time.Duration;

/**
 * How long the host waits before it ends something that hangs. These are no settings; only tests replace the defaults.
 *
 * @param scriptStep how long a workflow's script may compute without waiting for an agent
 * @param interruptGrace how long a runtime has to end an interrupted turn, before it is ended itself
 */
public record HostTimeLimits(Duration scriptStep, Duration interruptGrace) {
    public static final HostTimeLimits DEFAULTS = new HostTimeLimits(Duration.ofSeconds(10), Duration.ofSeconds(5));
}
