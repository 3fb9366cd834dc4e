package dev.roomyx.host.workflow;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.TurnResult;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.WorkflowResultEvent;
import dev.roomyx.host.teammate.SpawnRequest;
import dev.roomyx.host.teammate.TeammateService;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.process.Sleeper;
import io.modelcontextprotocol.json.McpJsonDefaults;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of a script. It starts the agents that the script asks for, and hands their results back to it. One thread
 * calls {@link #execute}; any thread may call the other methods.
 */
final class WorkflowRun {
    private static final int MAX_AGENTS = 1_000;
    private static final int MAX_PROGRESS_LINES = 200;
    /** How often a run that waits for its agents checks whether it was stopped. */
    private static final long STOP_CHECK_MILLIS = 50;

    /** An agent, with the message of the script's {@code agent()} call that started it. */
    private record RunningAgent(HostedAgent agent, JsonObject call) {}

    private final HostedAgent owner;
    private final TeammateService teammates;
    private final int concurrency;
    private final Consumer<JsonObject> saveProgress;
    private final Deque<JsonObject> queuedCalls = new ArrayDeque<>();
    private final Map<Long, RunningAgent> runningAgents = new HashMap<>();
    private final BlockingQueue<WorkflowResultEvent> agentResults = new LinkedBlockingQueue<>();
    private final Deque<String> progressLines = new ConcurrentLinkedDeque<>();
    private final AtomicInteger callCount = new AtomicInteger();
    private volatile boolean stopped;
    private @Nullable String returnValue;

    /** Makes a run that passes its {@link #progress} to {@code saveProgress} whenever that changes. */
    WorkflowRun(HostedAgent owner, TeammateService teammates, int concurrency, Consumer<JsonObject> saveProgress) {
        this.owner = owner;
        this.teammates = teammates;
        this.concurrency = concurrency;
        this.saveProgress = saveProgress;
    }

    long ownerId() {
        return owner.id();
    }

    /** How many agents the script has asked for, and its latest {@code phase()} and {@code log()} lines. */
    JsonObject progress() {
        return new JsonObject().put("agents", callCount.get()).put("progress", List.copyOf(progressLines));
    }

    /** Asks {@link #execute} to return, and does not wait for that. */
    void stop() {
        stopped = true;
    }

    /** Takes an agent's result. It is ignored unless it is the first result of an agent of this run. */
    void offer(WorkflowResultEvent result) {
        agentResults.add(result);
    }

    /**
     * Runs a script that the sandbox has loaded. However it ends, its agents are closed.
     *
     * @return the script's return value as text, or {@code null} if it was stopped
     * @throws RoomyxException if the script fails or passes a limit
     */
    @Nullable
    String execute(QuickJsSandbox script) {
        try {
            handle(script.send(new JsonObject().put("type", "start")));
            while (returnValue == null && !stopped) {
                while (runningAgents.size() < concurrency && !queuedCalls.isEmpty()) {
                    startAgent(queuedCalls.remove());
                }
                if (runningAgents.isEmpty()) {
                    throw new RoomyxException("The script waits for something that can never happen.");
                }
                WorkflowResultEvent next = agentResults.poll(STOP_CHECK_MILLIS, TimeUnit.MILLISECONDS);
                if (next != null) {
                    passToScript(next, script);
                }
            }
            return returnValue;
        } catch (InterruptedException e) {
            throw Sleeper.interrupted(e);
        } finally {
            // The sandbox interrupts a script that computes for too long. That interrupt would fail the closing.
            boolean unused = Thread.interrupted();
            runningAgents.values().forEach(running -> teammates.close(running.agent(), "its workflow has ended"));
        }
    }

    private void passToScript(WorkflowResultEvent event, QuickJsSandbox script) {
        RunningAgent running = runningAgents.get(event.agent().id());
        if (running == null) {
            return;
        }
        teammates.close(running.agent(), "its turn has ended");
        runningAgents.remove(running.agent().id());
        JsonObject message = new JsonObject()
                .put("type", "result")
                .put("id", running.call().get("id"))
                .putNullable("value", valueOf(event.result(), running.call()));
        handle(script.send(message));
    }

    private void handle(List<JsonObject> messagesFromScript) {
        for (JsonObject message : messagesFromScript) {
            switch (message.string("type")) {
                case "agent" -> queue(message);
                case "done" -> returnValue = message.string("text");
                case "failed" -> throw new RoomyxException(message.string("text"));
                default -> addProgress(message.string("type") + ": " + message.string("text"));
            }
        }
        if (!messagesFromScript.isEmpty()) {
            saveProgress.accept(progress());
        }
    }

    private void queue(JsonObject call) {
        if (callCount.incrementAndGet() > MAX_AGENTS) {
            throw new RoomyxException("The script is past the limit of " + MAX_AGENTS + " agents a run.");
        }
        queuedCalls.add(call);
    }

    private void addProgress(String line) {
        progressLines.add(line);
        if (progressLines.size() > MAX_PROGRESS_LINES) {
            progressLines.remove();
        }
    }

    private void startAgent(JsonObject call) {
        String label = requireNonNullElse(call.optionalString("label"), "agent " + call.get("id"));
        String defaultIntent = call.has("phase") ? call.string("phase") + ": " + label : label;
        SpawnRequest request = new SpawnRequest(
                AgentRole.WORKFLOW,
                "workflow",
                call.optionalString("agentType"),
                call.optionalString("identity"),
                requireNonNullElse(call.optionalString("intent"), defaultIntent),
                call.string("prompt"),
                new JsonObject()
                        .put("mode", "reuse-cwd")
                        .put("path", directoryOf(call).toString()),
                call.has("schema") ? call.object("schema") : null);
        HostedAgent agent = teammates.spawn(owner, request);
        runningAgents.put(agent.id(), new RunningAgent(agent, call));
    }

    /** The folder that the call names, or the owner's own. A team's agents stay inside the team's. */
    private Path directoryOf(JsonObject call) {
        Path ownersDirectory = Path.of(owner.directory());
        Path directory = ownersDirectory
                .resolve(requireNonNullElse(call.optionalString("directory"), ""))
                .normalize();
        if (!Files.isDirectory(directory)) {
            throw new RoomyxException("The directory of an agent() call does not exist: " + directory);
        }
        if (owner.role() != AgentRole.DISPATCHER && !directory.startsWith(ownersDirectory)) {
            throw new RoomyxException(
                    "The directory of an agent() call must be inside the team's, " + ownersDirectory + ".");
        }
        return directory;
    }

    /** The agent's text, or its JSON if the call has a schema. It is {@code null} if the turn failed or the JSON does not fit. */
    private static @Nullable Object valueOf(TurnResult result, JsonObject call) {
        if (result.status() != TurnResult.Status.COMPLETED) {
            return null;
        }
        if (!call.has("schema")) {
            return result.text();
        }
        try {
            Object value = Json.parse(result.text());
            Map<String, Object> schema = JsonValues.toMap(call.object("schema"));
            boolean fits = McpJsonDefaults.getSchemaValidator()
                    .validate(schema, result.text())
                    .valid();
            return fits ? value : null;
        } catch (InvalidJsonException e) {
            return null;
        }
    }
}
