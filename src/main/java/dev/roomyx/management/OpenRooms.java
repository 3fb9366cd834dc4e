package dev.roomyx.management;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.RoomLog;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.query.RoomReader;
import dev.roomyx.registry.ClosedRoom;
import dev.roomyx.registry.RegistryService;
import dev.roomyx.registry.RoomEntry;
import dev.roomyx.workspace.Workspace;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The rooms of a project by id, live or closed. It keeps the last few open, so that a call reads only what is new. */
final class OpenRooms {
    private static final int KEPT = 32;

    private record Open(RoomLog log, RoomReader reader) {}

    private final Workspace workspace;
    private final Set<RoomReader> inUse = ConcurrentHashMap.newKeySet();
    private final Map<String, Open> byLog = new LinkedHashMap<>() {
        @Override
        protected boolean removeEldestEntry(Map.Entry<String, Open> eldest) {
            return size() > KEPT;
        }
    };
    private volatile boolean released;

    OpenRooms(Workspace workspace) {
        this.workspace = workspace;
    }

    RoomReader reader(String id) {
        return open(id).reader();
    }

    /** Runs a question whose answer holds pending commands, which the npm package's server keeps to itself. */
    <T> T withCommands(String id, Function<RoomReader, T> question) {
        Open room = open(id);
        return workspace.withInbox(room.log(), inbox -> {
            RoomReader reader = new RoomReader(room.reader(), inbox);
            inUse.add(reader);
            try {
                if (released) {
                    reader.close();
                }
                return question.apply(reader);
            } finally {
                inUse.remove(reader);
            }
        });
    }

    private synchronized Open open(String id) {
        RegistryService registry = workspace.registry();
        String path = registry.entries().stream()
                .filter(entry -> entry.id().equals(id))
                .map(RoomEntry::logPath)
                .findFirst()
                .or(() -> registry.history().rooms().stream()
                        .filter(room -> room.id().equals(id))
                        .map(ClosedRoom::logPath)
                        .findFirst())
                .orElseThrow(() -> new RoomyxException(
                        "No room has the id \"" + id + "\". roomyx.rooms.list and roomyx.rooms.history give the ids."));
        return byLog.computeIfAbsent(path, key -> {
            RoomLog log = workspace.logs().open(Path.of(key));
            return new Open(log, new RoomReader(log, new OwnerQueue(log, workspace.clock())));
        });
    }

    /** Ends the calls that wait, now and later. */
    void releaseWaiters() {
        released = true;
        inUse.forEach(RoomReader::close);
    }
}
