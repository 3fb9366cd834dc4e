package dev.roomyx.host.agent;

import dev.roomyx.host.store.HostDatabase;
import org.springframework.stereotype.Repository;

/** Stores what must outlast a restart about each dispatcher: whether the operator stopped it, and its count of hand-overs. */
@Repository
public final class DispatcherStateRepository {
    private final HostDatabase database;

    DispatcherStateRepository(HostDatabase database) {
        this.database = database;
    }

    /** Whether the operator has stopped the dispatcher, and has not started it since. */
    public boolean isStopped(String dispatcher) {
        return database.first(Boolean.class, "select stopped from dispatchers where id = ?", dispatcher)
                .orElse(false);
    }

    public void setStopped(String dispatcher, boolean stopped) {
        database.update(
                "insert into dispatchers (id, stopped) values (?, ?) on conflict do update set stopped = excluded.stopped",
                dispatcher,
                stopped);
    }

    /** How often agents under the dispatcher have passed something to each other since a person last spoke. */
    public long handovers(String dispatcher) {
        return database.first(Long.class, "select handovers from dispatchers where id = ?", dispatcher)
                .orElse(0L);
    }

    public void countHandover(String dispatcher) {
        database.update(
                "insert into dispatchers (id, handovers) values (?, 1) on conflict do update set handovers = handovers + 1",
                dispatcher);
    }

    public void resetHandovers(String dispatcher) {
        database.update("update dispatchers set handovers = 0 where id = ? and handovers > 0", dispatcher);
    }
}
