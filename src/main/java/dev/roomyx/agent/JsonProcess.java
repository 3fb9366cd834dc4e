package dev.roomyx.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.net.ProxySettings;
import dev.roomyx.platform.process.ChildProcesses;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.platform.process.EnvironmentVariables;
import dev.roomyx.platform.process.UnsafeArgumentException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A child process that speaks one JSON object a line. Nothing here blocks on a child that has stopped reading. */
public final class JsonProcess implements AutoCloseable {
    private static final int STDERR_TAIL_CHARS = 600;
    private static final long GRACE_MILLIS = 1_000;

    private final String name;
    private final Surroundings surroundings;
    private final Process process;
    private final ExecutorService writer = Executors.newSingleThreadExecutor(DaemonThreads.named("agent-input"));
    private final CompletableFuture<String> stderrTail = new CompletableFuture<>();

    /**
     * Starts the program. Call {@link #listen} next, so that its output is read.
     *
     * @throws RoomyxException if it cannot be started
     */
    public JsonProcess(List<String> command, Path directory, Surroundings surroundings) {
        this.name = Path.of(command.get(0)).toFile().getName();
        this.surroundings = surroundings;
        Map<String, String> environment =
                EnvironmentVariables.copyOf(ProxySettings.exemptingLoopback(surroundings.environment()));
        // Some programs believe this variable rather than the system.
        environment.replace("PWD", directory.toAbsolutePath().toString());
        try {
            this.process = ChildProcesses.builder(command, environment)
                    .directory(directory.toFile())
                    .start();
        } catch (UnsafeArgumentException e) {
            throw new AgentSetupException("Cannot start " + command.get(0) + ": " + e.getMessage() + ".");
        } catch (IOException e) {
            throw RoomyxException.cannot("start", Path.of(command.get(0)), e);
        }
        surroundings.started().accept(process.toHandle());
    }

    /**
     * Gives {@code messages} each object that the child prints, and then {@code ended} why there are no more. If
     * {@code messages} throws, the child is ended and {@code ended} is told the error, since a turn could otherwise wait
     * for ever on the message that was lost.
     */
    public void listen(Consumer<JsonObject> messages, Consumer<String> ended) {
        DaemonThreads.start("agent-errors", this::keepStderrTail);
        DaemonThreads.start("agent-output", () -> {
            String failure = null;
            try (BufferedReader out = process.inputReader(UTF_8)) {
                for (String line = out.readLine(); line != null; line = out.readLine()) {
                    deliver(line, messages);
                }
            } catch (IOException e) {
                // The process was ended under the reader, which is an end like any other.
            } catch (RuntimeException e) {
                String cause = e instanceof RoomyxException known ? known.getMessage() : e.toString();
                failure = "roomyx could not handle a message from " + name + ": " + surroundings.redact(cause);
                close();
            } finally {
                ended.accept(failure != null ? failure : describeEnd());
            }
        });
    }

    private static void deliver(String line, Consumer<JsonObject> messages) {
        JsonObject message;
        try {
            message = Json.parseObject(line);
        } catch (InvalidJsonException e) {
            // These programs print notices between messages.
            return;
        }
        messages.accept(message);
    }

    private void keepStderrTail() {
        StringBuilder tail = new StringBuilder();
        try (BufferedReader errors = process.errorReader(UTF_8)) {
            for (String line = errors.readLine(); line != null; line = errors.readLine()) {
                String redacted = surroundings.redact(line);
                surroundings.stderr().accept(redacted);
                tail.append(redacted).append(' ').delete(0, Math.max(0, tail.length() - STDERR_TAIL_CHARS));
            }
        } catch (IOException e) {
            // What was read so far will do.
        }
        stderrTail.complete(tail.toString().strip());
    }

    private String describeEnd() {
        String errors = stderrTail
                .completeOnTimeout("", GRACE_MILLIS, TimeUnit.MILLISECONDS)
                .join();
        String event = "closed its output";
        if (awaitExit(process.toHandle())) {
            event = "exited with code " + process.onExit().join().exitValue();
        }
        return name + " " + event + (errors.isEmpty() ? "." : ": " + errors);
    }

    /** Queues a message for the child's input, and returns at once. It is dropped if the child has ended. */
    public synchronized void send(JsonObject message) {
        if (!writer.isShutdown()) {
            writer.execute(() -> {
                try {
                    process.getOutputStream().write((Json.compact(message) + "\n").getBytes(UTF_8));
                    process.getOutputStream().flush();
                } catch (IOException e) {
                    // The child is gone, which its listener is about to hear.
                }
            });
        }
    }

    /** Asks the child and its descendants to end, and kills those that do not. */
    @Override
    public void close() {
        synchronized (this) {
            writer.shutdownNow();
        }
        end(process.toHandle());
    }

    /** Ends a process with its descendants. */
    public static void end(ProcessHandle root) {
        List<ProcessHandle> tree =
                Stream.concat(root.descendants(), Stream.of(root)).toList();
        root.destroy();
        awaitExit(root);
        tree.forEach(ProcessHandle::destroyForcibly);
        awaitExit(root);
    }

    private static boolean awaitExit(ProcessHandle handle) {
        return handle.onExit()
                .thenApply(ended -> true)
                .completeOnTimeout(false, GRACE_MILLIS, TimeUnit.MILLISECONDS)
                .join();
    }
}
