package dev.roomyx.run;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Draft;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.LogWriter;
import dev.roomyx.log.Marks;
import dev.roomyx.log.ReviewMarks;
import dev.roomyx.log.ReviewPlan;
import dev.roomyx.log.Roster;
import dev.roomyx.review.material.AddedKey;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.material.MaterialFile;
import dev.roomyx.review.result.ReviewResult;
import dev.roomyx.text.Numbers;
import dev.roomyx.workspace.Room;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Opens a review, whose first findings are the keys that the change adds.
 *
 * @param focus what the reviewers are to look at most
 */
public record ReviewOpening(Material material, @Nullable String focus) implements RoomOpening {

    /** A review has no winner to back. With this quorum it goes on as long as two seats work. */
    private static final long QUORUM = 1;

    @Override
    public RunFormat format() {
        return RunFormat.REVIEW;
    }

    @Override
    public GoalEdit goal() {
        return new GoalEdit(statement(), focus, null, null, null, QUORUM);
    }

    private String statement() {
        return "Review " + material.subject();
    }

    /** Says in a sentence what is reviewed, and how much that is. */
    public String describe() {
        return "Reviewing " + material.subject() + ": " + size() + ".";
    }

    private String size() {
        ReviewPlan plan = material.plan();
        return Numbers.count(plan.fileCount(), "file") + " in "
                + Numbers.count(plan.parts().size(), "part");
    }

    /** Returns the result of material that is empty, for which no room is started. */
    public ReviewResult resultOfNothing() {
        return ReviewResult.ofNothing(statement(), material.leftOut());
    }

    @Override
    public @Nullable String base() {
        return material.base();
    }

    @Override
    public void protect(PrivateRoomFiles files) {
        files.beforeReviewIsStored();
    }

    @Override
    public void requireSameAs(Room room) {
        try (LogSnapshot log = room.log().snapshot()) {
            ReviewPlan stored = ReviewPlan.of(log);
            if (stored == null && log.lastSeq() > 0) {
                throw new RoomyxException(room.log().path() + " holds another room. Name a new log.");
            }
            if (stored != null && !stored.coversTheSameAs(material.plan())) {
                throw new RoomyxException(
                        room.log().path()
                                + " holds a review of other text. Name a new log, or use --continue to go on with that review.");
            }
        }
    }

    @Override
    public void writeTo(Room room) {
        try (LogWriter writer = room.workspace().guard().lock(room.log(), null);
                LogSnapshot log = room.log().snapshot()) {
            // Its findings will hold source. The report and the side files take their permissions from the log.
            PrivateRoomFiles.restrictToOwner(room.log().path());
            new MaterialFile(room.log().path()).write(material);
            if (log.lastSeq() == 0) {
                writer.append(Stream.concat(
                                Stream.of(planMessage()),
                                material.addedKeys().stream().map(AddedKey::toDraft))
                        .toList());
            }
        }
    }

    private Draft planMessage() {
        return Draft.of(Roster.DISPATCHER, "Reviewing " + size() + ".")
                .kind(Kind.STATUS)
                .marks(Marks.reviewing(ReviewMarks.of(material.plan())));
    }
}
