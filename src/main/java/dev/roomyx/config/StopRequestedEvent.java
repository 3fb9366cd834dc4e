package dev.roomyx.config;

/** Asks a server that {@link ProfileLauncher#run} has started to stop in order, as a signal does. */
public record StopRequestedEvent() {}
