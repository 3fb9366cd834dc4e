package dev.roomyx.debate.answer;

import dev.roomyx.log.Message;
import java.util.List;

/**
 * What a merge has changed.
 *
 * @param draft the best draft, from which the first merge started
 * @param corrections the faults that were put right, each with the check that found it
 */
public record MergeRecord(Message draft, List<AnswerPoint> corrections) {}
