package dev.roomyx.web.catalog;

import dev.roomyx.debate.answer.Answer;
import dev.roomyx.run.LastRun;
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
 * @param hasEndedBefore whether any run has recorded an end
 * @param followUps the owner's latest words to the room, after any earlier ones that were answered only since
 * @param lastFollowUpId the command id of the latest, or {@code null} if there are none or the debate has gone on since
 * @param threads by the seq of each candidate that no revision has replaced
 */
public record RoomDigest(
        Answer answer,
        RunFormat format,
        RoomResult result,
        LastRun lastRun,
        boolean hasEndedBefore,
        List<Exchange> followUps,
        @Nullable String lastFollowUpId,
        Map<Long, CandidateThread> threads) {

    /**
     * A candidate with its history.
     *
     * @param versions the seqs of its pitches, oldest first
     * @param challenges how many challenges those have had
     * @param scores its median score, by round
     */
    public record CandidateThread(List<Long> versions, long challenges, SortedMap<Long, Double> scores) {}

    /** The seq of something that the owner has said, and the seqs of the replies to it. */
    public record Exchange(long words, List<Long> replies) {}
}
