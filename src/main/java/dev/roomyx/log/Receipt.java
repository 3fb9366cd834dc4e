package dev.roomyx.log;

/**
 * Says that a message is on disk.
 *
 * @param repeated whether it was there already, under the same retry key
 */
public record Receipt(long seq, String from, boolean repeated) {}
