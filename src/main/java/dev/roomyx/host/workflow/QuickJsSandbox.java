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
 * Runs a script in QuickJS, which is compiled to WebAssembly and run as JVM bytecode. The script has its own 64 MiB of
 * memory, and can reach no file, socket or Java class. It only exchanges JSON messages with the host, through
 * {@code runtime.js}. Only one thread may use an instance.
 */
final class QuickJsSandbox implements AutoCloseable {
    /** A page of WebAssembly has 64 KiB. */
    private static final int MEMORY_PAGES = 1_024;

    private final Duration stepLimit;
    private final Engine engine;
    private final Mailbox mailbox = new Mailbox();
    /** The engine's handle of the compiled call that makes the script take one message. */
    private final int compiledStep;

    /** Holds the messages of one step. */
    private static final class Mailbox {
        private final List<JsonObject> fromScript = new ArrayList<>();
        private JsonObject toScript = new JsonObject();

        /** The one function that the script's side can call. An empty argument asks for its message, and any other sends one. */
        String exchange(String message) {
            if (message.isEmpty()) {
                return toScript.toString();
            }
            fromScript.add(Json.parseObject(message));
            return "";
        }
    }

    /** Makes a sandbox that fails a script which computes for {@code stepLimit} without waiting for an agent. */
    QuickJsSandbox(Duration stepLimit) {
        this.stepLimit = stepLimit;
        this.engine = Engine.builder()
                .addBuiltins(Builtins.builder("host")
                        .addStringToString("exchange", mailbox::exchange)
                        .build())
                .withMemoryFactory(limits -> new ByteArrayMemory(new MemoryLimits(limits.initialPages(), MEMORY_PAGES)))
                .build();
        engine.exec(engine.compileRaw(Resources.text("host/runtime.js").getBytes(UTF_8)));
        this.compiledStep = engine.compileRaw("globalThis.roomyxStep();".getBytes(UTF_8));
    }

    /**
     * Gives the script a message, runs it until it waits or ends, and returns the messages that it has sent.
     *
     * @throws RoomyxException if it runs out of time, memory or stack. On a time-out, the calling thread is interrupted.
     */
    List<JsonObject> send(JsonObject message) {
        mailbox.toScript = message;
        mailbox.fromScript.clear();
        CompletableFuture<Boolean> endedInTime = new CompletableFuture<>();
        CompletableFuture<Void> watchdog = interruptAtStepLimit(endedInTime);
        try {
            engine.exec(compiledStep);
            return List.copyOf(mailbox.fromScript);
        } catch (RuntimeException | StackOverflowError e) {
            throw new RoomyxException(explain(e, endedInTime.isDone()), e);
        } finally {
            endedInTime.complete(true);
            watchdog.join();
        }
    }

    /** Interrupts the calling thread, which stops the engine, unless {@code endedInTime} is completed first. */
    private CompletableFuture<Void> interruptAtStepLimit(CompletableFuture<Boolean> endedInTime) {
        Thread caller = Thread.currentThread();
        return endedInTime
                .completeOnTimeout(false, stepLimit.toMillis(), TimeUnit.MILLISECONDS)
                .thenAccept(inTime -> {
                    if (!inTime) {
                        caller.interrupt();
                    }
                });
    }

    private String explain(Throwable failure, boolean timedOut) {
        if (timedOut) {
            return "The script computed for " + stepLimit.toSeconds()
                    + " s without waiting for an agent, as an endless loop does.";
        }
        if (failure instanceof RoomyxException) {
            return "The script's result is no JSON that can be read: " + failure.getMessage() + ".";
        }
        return "The script ran out of memory, or recursed too deeply.";
    }

    @Override
    public void close() {
        engine.close();
    }
}
