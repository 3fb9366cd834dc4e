package dev.roomyx.debate;

import dev.roomyx.log.Kind;
import dev.roomyx.text.Keyword;
import java.util.List;

/** The parts of a round, in order. */
enum Phase implements Keyword {
    PITCH,
    CHALLENGE,
    ANSWER,
    SCORE,
    VOTE;

    /** The kinds of message that a seat may write in it. */
    List<Kind> kinds() {
        return switch (this) {
            case PITCH -> List.of(Kind.PITCH);
            case CHALLENGE -> List.of(Kind.CHALLENGE, Kind.QUESTION);
            case ANSWER -> List.of(Kind.ANSWER);
            case SCORE, VOTE -> List.of(Kind.VOTE);
        };
    }
}
