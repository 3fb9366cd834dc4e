package dev.roomyx.host.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Resources;
import io.roastedroot.quickjs4j.core.Builtins;
import io.roastedroot.quickjs4j.core.Engine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import run.endive.runtime.ByteArrayMemory;
import run.endive.wasm.types.MemoryLimits;

/**
 * QuickJS, compiled to WebAssembly and run as JVM bytecode. A script sees its own 64 MiB of memory and one function of the
 * host's, and so no file, socket or Java class. {@code runtime.js} is its side of the exchange. One thread uses it.
 */
final class QuickJsSandbox implements AutoCloseable {
    private static final int MEMORY_PAGES = 1_024;

    private final Duration stepLimit;
    private final Engine engine;
    private final List<JsonObject> emitted = new ArrayList<>();
    private JsonObject incoming = new JsonObject();
    private final int step;

    /** Fails a script that computes for {@code stepLimit} without waiting for an agent. */
    QuickJsSandbox(Duration stepLimit) {
        this.stepLimit = stepLimit;
        this.engine = Engine.builder()
                .addBuiltins(Builtins.builder("host")
                        .addStringToString("exchange", this::exchange)
                        .build())
                .withMemoryFactory(limits -> new ByteArrayMemory(new MemoryLimits(limits.initialPages(), MEMORY_PAGES)))
                .build();
        engine.exec(engine.compileRaw(Resources.text("host/runtime.js").getBytes(UTF_8)));
        step = engine.compileRaw("globalThis.roomyxStep();".getBytes(UTF_8));
    }

    private String exchange(String message) {
        if (message.isEmpty()) {
            return incoming.toString();
        }
        emitted.add(Json.parseObject(message));
        return "";
    }

    /** Gives the script a message, runs it until it waits or ends, and returns what it has asked for and said. */
    List<JsonObject> send(JsonObject message) {
        incoming = message;
        emitted.clear();
        Thread runner = Thread.currentThread();
        CompletableFuture<Boolean> finished = new CompletableFuture<>();
        CompletableFuture<Void> watchdog = finished.completeOnTimeout(
                        false, stepLimit.toMillis(), TimeUnit.MILLISECONDS)
                .thenAccept(inTime -> {
                    if (!inTime) {
                        runner.interrupt();
                    }
                });
        try {
            engine.exec(step);
            return List.copyOf(emitted);
        } catch (RuntimeException | StackOverflowError e) {
            throw new RoomyxException(
                    finished.isDone()
                            ? "The script computed for " + stepLimit.toSeconds()
                                    + " s without waiting for an agent, as an endless loop does."
                            : e instanceof RoomyxException
                                    ? "The script's result is no JSON that can be read: " + e.getMessage() + "."
                                    : "The script ran out of memory, or recursed too deeply.",
                    e);
        } finally {
            finished.complete(true);
            watchdog.join();
        }
    }

    @Override
    public void close() {
        engine.close();
    }
}
