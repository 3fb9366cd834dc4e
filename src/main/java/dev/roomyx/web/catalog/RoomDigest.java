package dev.roomyx.web.catalog;

import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.answer.Answer;
import dev.roomyx.run.RoomResult;
import dev.roomyx.run.RunFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * All that the pages need of a room's log at one moment, apart from the text of its messages.
 *
 * @param answer the candidates and questions, which a room of any format has
 * @param rounds the highest round in which a seat has had a turn, or 0 if no run has taken one
 * @param stop why the latest run has ended, or {@code null} if it has recorded no end
 * @param hasEndedBefore whether any run has recorded an end
 * @param absences the dispatcher's note on each seat that has missed a turn in the latest run
 * @param followUp the seqs of the owner's latest words to the room, and of the replies to them
 * @param threads by the seq of each candidate that no revision has replaced
 */
public record RoomDigest(
        Answer answer,
        RunFormat format,
        RoomResult result,
        long rounds,
        @Nullable StopReason stop,
        boolean hasEndedBefore,
        List<String> absences,
        List<Long> followUp,
        Map<Long, CandidateThread> threads) {

    /**
     * A candidate with its history.
     *
     * @param versions the seqs of its pitches, oldest first
     * @param challenges how many challenges those have had
     * @param scores its median score, by round
     */
    public record CandidateThread(List<Long> versions, long challenges, SortedMap<Long, Double> scores) {}
}
