package dev.roomyx.debate;

import dev.roomyx.log.CommandKind;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.Person;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.query.SeatStatus;
import dev.roomyx.room.Dispatcher;
import dev.roomyx.text.SafeText;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Accepts every owner command, and spells out those that are only words, since no agent is there to interpret them. */
final class AcceptingCommandHandler implements Dispatcher {
    private final RoomLog log;
    private final Supplier<List<SeatStatus>> seats;
    private final Consumer<String> progress;

    AcceptingCommandHandler(RoomLog log, Supplier<List<SeatStatus>> seats, Consumer<String> progress) {
        this.log = log;
        this.seats = seats;
        this.progress = progress;
    }

    @Override
    public Decision decide(OwnerCommand command) {
        Order order = command.order();
        RoomState state = log.state();
        if (order.kind() == CommandKind.GOAL_EDIT && order.goal() == null) {
            GoalEdit edit =
                    new GoalEdit(null, (state.goal().criteria() + "\n" + order.body()).strip(), null, null, null, null);
            return new Decision.Accept(new Order(order.kind(), order.body(), order.targetSeq(), edit, List.of()));
        }
        if (order.kind() == CommandKind.ADD_PARTICIPANT && order.add().isEmpty()) {
            List<Person> people =
                    Roster.looksLikePeople(order.body()) ? Roster.parse(order.body()) : List.of(guest(state.roster()));
            return new Decision.Accept(new Order(order.kind(), order.body(), order.targetSeq(), null, people));
        }
        return new Decision.Accept(order);
    }

    private static Person guest(Roster roster) {
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> new Person("guest" + number, "Guest " + number))
                .filter(person -> !roster.has(person.id()))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void recorded(OwnerCommand command, long seq) {
        progress.accept("owner  " + command.order().kind().word() + " recorded as #" + seq + ": "
                + SafeText.excerpt(command.order().body(), 60));
    }

    @Override
    public List<SeatStatus> seats() {
        return seats.get();
    }
}
