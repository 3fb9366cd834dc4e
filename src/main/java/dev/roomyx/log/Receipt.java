package dev.roomyx.log;

/**
 * Confirms that a message is on disk.
 *
 * @param seq the message's seq
 * @param from its author as stored, which for a participant is their id
 * @param repeated whether it was there already under the same retry key, so that nothing was written
 */
public record Receipt(long seq, String from, boolean repeated) {}
