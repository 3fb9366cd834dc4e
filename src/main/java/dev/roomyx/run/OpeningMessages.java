package dev.roomyx.run;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Act;
import dev.roomyx.log.Draft;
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
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.Numbers;
import dev.roomyx.workspace.Room;
import java.util.List;
import java.util.stream.Stream;

/** Writes the messages that a new room begins with before any seat is called: the owner's options, or a review's plan. */
public final class OpeningMessages {
    private OpeningMessages() {}

    /** Makes these texts the room's only candidates, in this order. A room that has messages already is left as it is. */
    public static void offerOptions(Room room, List<String> options) {
        if (options.isEmpty()) {
            return;
        }
        try (LogWriter writer = room.workspace().guard().lock(room.log(), null);
                LogSnapshot snapshot = room.log().snapshot()) {
            if (snapshot.lastSeq() == 0) {
                writer.append(options.stream()
                        .map(text -> Draft.of(Roster.OWNER, SecretScanner.mask(text))
                                .kind(Kind.PITCH)
                                .marks(Marks.acting(Act.OPTION, null)))
                        .toList());
            }
        }
    }

    /** Makes an empty room a review of the material, whose first findings are the keys that it adds. */
    public static void startReview(Room room, Material material) {
        ReviewPlan plan = material.plan();
        String words = "Reviewing " + Numbers.count(plan.fileCount(), "file") + " in "
                + Numbers.count(plan.parts().size(), "part") + ".";
        try (LogWriter writer = room.workspace().guard().lock(room.log(), null);
                LogSnapshot snapshot = room.log().snapshot()) {
            if (snapshot.lastSeq() > 0) {
                throw new RoomyxException(room.log().path() + " holds another room. Name a new log.");
            }
            // Its findings will hold source. The report and the side files take their permissions from the log.
            PrivateRoomFiles.restrictToOwner(room.log().path());
            new MaterialFile(room.log().path()).write(material);
            Draft opening =
                    Draft.of(Roster.DISPATCHER, words).kind(Kind.STATUS).marks(Marks.reviewing(ReviewMarks.of(plan)));
            writer.append(Stream.concat(
                            Stream.of(opening), material.addedKeys().stream().map(AddedKey::toDraft))
                    .toList());
        }
    }
}
