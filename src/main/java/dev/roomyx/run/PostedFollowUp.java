package dev.roomyx.run;

import java.util.Optional;

/**
 * A follow-up that has reached its room.
 *
 * @param commandId the id of the owner's command, by which {@link Room#followUp} finds the replies
 * @param run the run that was launched for it, or nothing if one that was under way answers it
 */
public record PostedFollowUp<T>(String commandId, Optional<T> run) {}
