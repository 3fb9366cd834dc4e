package dev.roomyx.run.history;

import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomLogService;
import dev.roomyx.registry.ClosedRoom;
import dev.roomyx.run.RunState;
import dev.roomyx.text.Timestamps;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Lists and searches rooms, newest first. What it says of a room comes from the room's log as it is now. */
public final class RoomHistory {
    private final RoomFinder finder;
    private final RoomLogService logs;

    public RoomHistory(RoomFinder finder) {
        this.finder = finder;
        this.logs = finder.workspace().logs();
    }

    /**
     * Lists those of the rooms that have closed or were broken off. Only the logs of the listed rooms are read.
     *
     * @param limit the most entries to return
     */
    public List<ListedRoom> closed(List<KnownRoom> rooms, long limit) {
        return list(rooms.stream().filter(room -> !room.isDeleted() && !isInItsFirstRun(room)), limit);
    }

    private boolean isInItsFirstRun(KnownRoom room) {
        return room.closings().isEmpty()
                && (room.isServed() || logs.open(room.log()).hasDispatcher());
    }

    /** Lists those of the rooms that have every word of a search, whether or not they are running. */
    public List<ListedRoom> search(List<KnownRoom> rooms, String words) {
        Stream<KnownRoom> found = rooms.stream()
                .filter(KnownRoom::logExists)
                .filter(room -> SearchableText.of(logs.open(room.log())).matches(words));
        return list(found, Long.MAX_VALUE);
    }

    private List<ListedRoom> list(Stream<KnownRoom> rooms, long limit) {
        return rooms.flatMap(room -> closingsOf(room).stream().map(closing -> Map.entry(closing, room)))
                .sorted(Map.Entry.comparingByKey(
                        Comparator.comparing(ClosedRoom::closedAt).reversed()))
                .limit(limit)
                .map(entry -> describe(entry.getValue(), entry.getKey()))
                .toList();
    }

    /** Returns one entry for a room that roomyx has run. One that was only served has one for each time, as in the npm package. */
    private static List<ClosedRoom> closingsOf(KnownRoom room) {
        List<ClosedRoom> closings = room.closings();
        if (closings.isEmpty()) {
            String changedAt =
                    Timestamps.format(Instant.ofEpochMilli(room.log().toFile().lastModified()));
            return List.of(new ClosedRoom(room.id(), room.log().toString(), changedAt, changedAt, "", 0, 0));
        }
        return room.hasHadARun() ? closings.subList(0, 1) : closings;
    }

    private ListedRoom describe(KnownRoom room, ClosedRoom closing) {
        if (!room.logExists()) {
            return new ListedRoom(closing, null, RunState.IDLE, finder.projectOf(room));
        }
        RoomLog log = logs.open(room.log());
        boolean running = log.hasDispatcher();
        RoomSummary summary = RoomSummary.of(log);
        ClosedRoom current = closing;
        if (room.hasHadARun() || room.closings().isEmpty()) {
            current = new ClosedRoom(
                    room.id(),
                    room.log().toString(),
                    closing.startedAt(),
                    closing.closedAt(),
                    summary.goal(),
                    summary.participants(),
                    summary.messages());
        }
        return new ListedRoom(
                current, summary, RunState.of(log.path(), running, summary.hasEnded()), finder.projectOf(room));
    }
}
