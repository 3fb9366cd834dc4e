package dev.roomyx.client.model;

import java.util.function.Supplier;

/** Keeps the board in {@link RoomViewState} current, with one request at a time. */
public final class ScoreboardLoader {
    /** A larger room's verdict is computed only when someone asks for it. */
    private static final long EAGER_MESSAGES = 10_000;

    private final Supplier<ScoreboardModel> fetch;
    private final UiTaskQueue tasks;
    private final RoomViewState facts;
    private boolean stale = true;
    private boolean loading;

    public ScoreboardLoader(Supplier<ScoreboardModel> fetch, UiTaskQueue tasks, RoomViewState facts) {
        this.fetch = fetch;
        this.tasks = tasks;
        this.facts = facts;
    }

    public void invalidate() {
        stale = true;
    }

    public boolean isLoading() {
        return loading;
    }

    public void refresh(boolean asked, long lastSeq) {
        boolean wanted = asked || (facts.isExtended() && lastSeq <= EAGER_MESSAGES);
        if (wanted && stale && !loading && facts.connection() != RoomViewState.Connection.CONNECTING) {
            stale = false;
            loading = true;
            tasks.run(
                    fetch,
                    board -> {
                        loading = false;
                        facts.know(board);
                    },
                    reason -> loading = false);
        }
    }
}
