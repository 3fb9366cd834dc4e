package dev.roomyx.debate.reply;

import dev.roomyx.review.material.Material;
import java.util.List;

/** What a turn of a review asks for, beyond what {@link ReplyRules} says of every turn. */
public sealed interface ReviewTask {

    /**
     * Findings, each with a quote from the material.
     *
     * @param paths the files that the turn shows
     */
    record Find(Material material, List<String> paths) implements ReviewTask {}

    /**
     * Votes of yes or no.
     *
     * @param shown the seqs of the findings that a vote may name as {@code duplicate_of}
     */
    record Verify(List<Long> shown) implements ReviewTask {}
}
