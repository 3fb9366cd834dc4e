package dev.roomyx.client.model;

import java.util.function.Supplier;

/** Keeps the scoreboard in {@link RoomViewState} up to date, with at most one request under way. */
public final class ScoreboardLoader {
    /** A larger room's verdict is computed only when someone asks for it. */
    private static final long EAGER_MESSAGES = 10_000;

    private final Supplier<ScoreboardModel> fetch;
    private final UiTaskQueue tasks;
    private final RoomViewState viewState;
    private boolean stale = true;
    private boolean loading;

    public ScoreboardLoader(Supplier<ScoreboardModel> fetch, UiTaskQueue tasks, RoomViewState viewState) {
        this.fetch = fetch;
        this.tasks = tasks;
        this.viewState = viewState;
    }

    /** Marks the scoreboard as out of date, so that the next {@link #refresh} may load it again. */
    public void invalidate() {
        stale = true;
    }

    public boolean isLoading() {
        return loading;
    }

    /**
     * Starts to load the scoreboard if it is out of date, and either is asked for or is cheap to compute.
     *
     * @param asked whether the user has opened something that may show it
     */
    public void refresh(boolean asked, long lastSeq) {
        boolean wanted = asked || (viewState.serverIsRoomyx() && lastSeq <= EAGER_MESSAGES);
        if (wanted && stale && !loading && viewState.connectionState() != RoomViewState.ConnectionState.CONNECTING) {
            stale = false;
            loading = true;
            tasks.run(
                    fetch,
                    scoreboard -> {
                        loading = false;
                        viewState.setScoreboard(scoreboard);
                    },
                    reason -> loading = false);
        }
    }
}
