package dev.roomyx.platform.process;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Collects the steps that undo a start-up. Closing runs them once, the last first, and all of them even if one throws.
 */
public final class CloseStack implements AutoCloseable {
    private final Deque<Runnable> steps = new ArrayDeque<>();

    public synchronized void add(Runnable step) {
        steps.push(step);
    }

    @Override
    public synchronized void close() {
        Runnable step = steps.poll();
        if (step != null) {
            try {
                step.run();
            } finally {
                close();
            }
        }
    }
}
