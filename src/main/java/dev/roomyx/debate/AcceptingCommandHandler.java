package dev.roomyx.debate;

import dev.roomyx.log.CommandKind;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.Person;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.writer.OwnerCommandHandler;
import java.util.List;

/** Accepts every owner command, and spells out those that are only words, since no agent is there to interpret them. */
public final class AcceptingCommandHandler implements OwnerCommandHandler {
    private final RoomLog log;
    private final DebateListener listener;

    public AcceptingCommandHandler(RoomLog log, DebateListener listener) {
        this.log = log;
        this.listener = listener;
    }

    /** A goal edit in words is added to the criteria. A participant added in words becomes a guest. */
    @Override
    public Order accept(OwnerCommand command) {
        Order order = command.order();
        RoomState state = log.state();
        if (order.kind() == CommandKind.GOAL_EDIT && order.goal() == null) {
            String criteria = (state.goal().criteria() + "\n" + order.body()).strip();
            GoalEdit edit = new GoalEdit(null, criteria, null, null, null, null);
            return new Order(order.kind(), order.body(), order.targetSeq(), edit, List.of());
        }
        if (order.kind() == CommandKind.ADD_PARTICIPANT && order.add().isEmpty()) {
            List<Person> people = Roster.looksLikePeople(order.body())
                    ? Roster.parse(order.body())
                    : List.of(nextGuest(state.roster()));
            return new Order(order.kind(), order.body(), order.targetSeq(), null, people);
        }
        return order;
    }

    private static Person nextGuest(Roster roster) {
        int number = 1;
        while (roster.has("guest" + number)) {
            number++;
        }
        return new Person("guest" + number, "Guest " + number);
    }

    @Override
    public void recorded(OwnerCommand command, long seq) {
        listener.commandRecorded(command, seq);
    }
}
