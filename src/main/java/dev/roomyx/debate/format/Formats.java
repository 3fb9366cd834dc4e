package dev.roomyx.debate.format;

import dev.roomyx.debate.DebateFormat;
import dev.roomyx.review.material.Material;

/** The formats in which a room can be held. */
public final class Formats {
    private Formats() {}

    /** The full debate, or the choice among the owner's options if the log has any. */
    public static DebateFormat full() {
        return new AnsweringFormat(new DecisionFormat());
    }

    /** Sealed pitches, blind scores and the brief. */
    public static DebateFormat quick() {
        return new AnsweringFormat(SingleRoundFormat.QUICK);
    }

    /** Only the seats' replies to what the owner has said. */
    public static DebateFormat followUp() {
        return new FollowUpFormat();
    }

    /** Sealed findings on each part of the material, and the other seats' votes on them. */
    public static DebateFormat review(Material material) {
        return new ReviewFormat(material, false);
    }

    /** Only the seats' replies to what the owner has said about a review. */
    public static DebateFormat reviewFollowUp(Material material) {
        return new ReviewFormat(material, true);
    }
}
