package dev.roomyx.owner;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.Change;
import dev.roomyx.log.CommandRef;
import dev.roomyx.log.Draft;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.LogWriter;
import dev.roomyx.log.Marks;
import dev.roomyx.log.Person;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An order that has been posted. It is pending until it is acknowledged, and takes effect once it is recorded in the
 * log.
 *
 * @param id what it is acknowledged by, such as {@code cmd-7a549131}
 * @param order what the owner wants
 * @param postedAt when it was posted, in ISO 8601
 */
public record OwnerCommand(String id, Order order, String postedAt) implements ToJson {

    /**
     * Reads what {@link #toJson} wrote.
     *
     * @throws RoomyxException if it has another shape
     */
    public static OwnerCommand fromJson(JsonObject json) {
        return new OwnerCommand(json.nonEmptyString("id"), Order.fromJson(json), json.string("postedAt"));
    }

    /**
     * Writes the command into the log, unless it is there already. It does not acknowledge it. Its change is made from
     * the state at this moment, so that two edits that were queued together both take effect.
     *
     * @return the seq of the message that records it
     * @throws RoomyxException if its change no longer fits the room, or the log cannot be written
     */
    public long recordIn(LogWriter writer) {
        Draft draft;
        try (LogSnapshot log = writer.log().snapshot()) {
            Long recorded = log.seqOfCommand(id);
            if (recorded != null) {
                return recorded;
            }
            draft = Draft.of(Roster.OWNER, order.body())
                    .kind(messageKind())
                    .inReplyTo(order.targetSeq())
                    .change(change(log.state()))
                    .command(new CommandRef(id, order.kind()))
                    .marks(Marks.addressedTo(addressee(log.state().roster())));
        }
        return writer.append(List.of(draft)).get(0).seq();
    }

    private @Nullable String addressee(Roster roster) {
        return order.to() == null ? null : roster.require(order.to()).id();
    }

    private Kind messageKind() {
        return switch (order.kind()) {
            case GOAL_EDIT -> Kind.GOAL_EDIT;
            case ADD_PARTICIPANT -> Kind.ADD_PARTICIPANT;
            case VETO, CONSTRAINT, SAY, ACCEPT, PAUSE, RESUME -> Kind.STATUS;
        };
    }

    private @Nullable Change change(RoomState state) {
        if (order.goal() != null) {
            return new Change.NewGoal(
                    order.goal().applyTo(state.goal(), state.roster().size()));
        }
        List<Person> newcomers = order.add().stream()
                .filter(person -> !state.roster().has(person.id()))
                .toList();
        return newcomers.isEmpty() ? null : new Change.Newcomers(newcomers);
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("id", id).putAll(order).put("postedAt", postedAt);
    }
}
