package dev.roomyx.host.supervision;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.TurnResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Follows the events of a running turn, to tell what the agent is at and whether it has fallen silent. A running tool, a
 * request for permission and an announced delay are not silence.
 */
final class TurnProgress {
    private final Duration silenceLimit;
    private final Map<String, String> runningToolsById = new LinkedHashMap<>();
    private final List<AgentEvent.PermissionRequest> requests = new ArrayList<>();
    private final List<AgentEvent.Declined> declined = new ArrayList<>();

    private long silentFromNanos = System.nanoTime();
    private @Nullable TurnResult retriedFailure;
    private int retries;

    TurnProgress(Duration silenceLimit) {
        this.silenceLimit = silenceLimit;
    }

    /** Notes a sign of life. */
    void restartSilence() {
        silentFromNanos = System.nanoTime();
    }

    void onEvent(AgentEvent event) {
        if (event instanceof AgentEvent.Retrying retrying) {
            retriedFailure = retrying.failure();
            retries++;
            silentFromNanos += retrying.failure().retryAfter().toNanos();
            return;
        }
        retriedFailure = null;
        retries = 0;
        if (event instanceof AgentEvent.ToolUse use && use.id() != null) {
            runningToolsById.put(use.id(), use.name());
        } else if (event instanceof AgentEvent.ToolEnd end) {
            runningToolsById.remove(end.id());
        } else if (event instanceof AgentEvent.PermissionRequest request) {
            requests.add(request);
        } else if (event instanceof AgentEvent.Declined call) {
            declined.add(call);
        }
    }

    /** Forgets the turn, and returns the calls that were declined in it. */
    List<AgentEvent.Declined> endTurn() {
        List<AgentEvent.Declined> calls = List.copyOf(declined);
        declined.clear();
        runningToolsById.clear();
        retriedFailure = null;
        retries = 0;
        return calls;
    }

    /** The name of the tool that has run longest, or an empty string if none runs. */
    String runningTool() {
        return runningToolsById.values().stream().findFirst().orElse("");
    }

    /** What the turn waits for, or {@code null} if it goes on. */
    @Nullable
    String waitingFor() {
        if (awaitsPermission()) {
            return "it needs approval to use " + requests.get(0).tool();
        }
        return retriedFailure == null ? null : "it retries a failed request. " + retriedFailure.text();
    }

    /** How often in a row the runtime has retried its request to the model. */
    int retries() {
        return retries;
    }

    /** Whether a tool runs, or waits for permission to. */
    boolean isInTool() {
        return !runningToolsById.isEmpty() || awaitsPermission();
    }

    private boolean awaitsPermission() {
        if (requests.removeIf(request -> request.answer().isDone())) {
            restartSilence();
        }
        return !requests.isEmpty();
    }

    /** Declines the requests that still wait, because the runtime is being ended. */
    void withdrawRequests() {
        requests.forEach(request -> request.answer().complete(false));
    }

    /** How long the turn may still stay silent. */
    long nanosUntilSilent() {
        if (isInTool()) {
            return Long.MAX_VALUE;
        }
        long silentNanos = System.nanoTime() - silentFromNanos;
        long limitNanos = TimeUnit.MILLISECONDS.toNanos(silenceLimit.toMillis());
        return Math.min(limitNanos, Long.MAX_VALUE / 2) - silentNanos;
    }

    Duration silenceLimit() {
        return silenceLimit;
    }
}
