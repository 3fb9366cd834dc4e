package dev.roomyx.workspace;

import dev.roomyx.log.Message;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.query.SeatStatus;
import java.util.List;

/** What a follower of a room is told. See {@link Room#follow}. */
public sealed interface RoomEvent {
    /** Messages were appended. A long run of them comes as several events. */
    record MessagesAppended(List<Message> messages) implements RoomEvent {}

    /** An owner command was posted or acknowledged, and these are pending now. */
    record CommandsChanged(List<OwnerCommand> pending) implements RoomEvent {}

    /** A seat of a debate in this process began or ended a turn. */
    record SeatsChanged(List<SeatStatus> seats) implements RoomEvent {}
}
