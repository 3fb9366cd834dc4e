package dev.roomyx.client.model;

import dev.roomyx.debate.answer.AnswerPoint;
import dev.roomyx.log.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run that is over has left for the owner.
 *
 * @param lastMessage the newest message of the log, or {@code null} if it has none
 * @param questions the seats' questions that have no answer, oldest first
 * @param failure why the run did not reach its end, or an empty string if it did
 */
public record EndedRun(@Nullable Message lastMessage, List<AnswerPoint> questions, String failure) {}
