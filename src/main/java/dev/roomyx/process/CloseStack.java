package dev.roomyx.process;

import java.util.ArrayDeque;
import java.util.Deque;

/** What a server must undo when it stops, or fails to start: the last step first, and every step even if one fails. */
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
