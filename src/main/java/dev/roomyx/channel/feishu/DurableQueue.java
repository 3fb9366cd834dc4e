package dev.roomyx.channel.feishu;

import dev.roomyx.channel.Records;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Work that is stored now and done soon, in order, across restarts. Feishu wants an event acknowledged within three seconds,
 * and its attachments alone may take longer. A job may be done twice, so each must be harmless to repeat.
 */
final class DurableQueue implements AutoCloseable {
    private static final long RETRY_SECONDS = 5;

    private final Records jobs;
    private final Consumer<JsonObject> work;
    private final Consumer<String> log;
    private final Semaphore added = new Semaphore(0);
    private final BackgroundWorker worker = new BackgroundWorker("feishu-spool", this::run);

    /** A job for which {@code work} throws is tried again, before any later one. */
    DurableQueue(Records jobs, Consumer<JsonObject> work, Consumer<String> log) {
        this.jobs = jobs;
        this.work = work;
        this.log = log;
    }

    void start() {
        worker.start();
    }

    void add(String key, JsonObject job) {
        jobs.put(key, job);
        added.release();
    }

    private void run() throws InterruptedException {
        while (!worker.isClosed()) {
            try {
                added.drainPermits();
                jobs.all().forEach((key, job) -> {
                    work.accept(job);
                    jobs.remove(key);
                });
                added.acquire();
            } catch (RuntimeException e) {
                if (!worker.isClosed()) {
                    log.accept("will try an event again: " + e.getMessage());
                    TimeUnit.SECONDS.sleep(RETRY_SECONDS);
                }
            }
        }
    }

    /** A step that may fail without holding its job up. An interrupt is no such failure: the job then stays for the next start. */
    static <T> T attempt(Supplier<T> step, Function<String, T> otherwise) {
        try {
            return step.get();
        } catch (RoomyxException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw e;
            }
            return otherwise.apply(e.getMessage());
        }
    }

    @Override
    public void close() {
        worker.close();
    }
}
