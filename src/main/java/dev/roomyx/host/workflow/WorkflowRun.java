package dev.roomyx.host.workflow;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.TurnResult;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.teammate.SpawnRequest;
import dev.roomyx.host.teammate.TeammateService;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.process.Sleeper;
import io.modelcontextprotocol.json.McpJsonDefaults;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** One run of a script, on one thread: it starts the agents that the script asks for, and hands their results back. */
final class WorkflowRun {
    private static final int MAX_AGENTS = 1_000;
    private static final int MAX_PROGRESS = 200;

    private record Finished(JsonObject call, HostedAgent agent, TurnResult result) {}

    private final HostedAgent owner;
    private final TeammateService teammates;
    private final AgentInbox inbox;
    private final int concurrency;
    private final Deque<JsonObject> queued = new ArrayDeque<>();
    private final Map<Long, HostedAgent> running = new HashMap<>();
    private final BlockingQueue<Finished> finished = new LinkedBlockingQueue<>();
    private final Deque<String> progress = new ConcurrentLinkedDeque<>();
    private final AtomicInteger agents = new AtomicInteger();
    private volatile boolean stopped;
    private @Nullable String result;

    WorkflowRun(HostedAgent owner, TeammateService teammates, AgentInbox inbox, int concurrency) {
        this.owner = owner;
        this.teammates = teammates;
        this.inbox = inbox;
        this.concurrency = concurrency;
    }

    JsonObject progress() {
        return new JsonObject().put("agents", agents.get()).put("progress", List.copyOf(progress));
    }

    void stop() {
        stopped = true;
    }

    /** The script's return value as text; {@code null} if it was stopped. Its agents are closed on return. */
    @Nullable
    String execute(QuickJsSandbox script) {
        try {
            take(script.send(new JsonObject().put("type", "start")));
            while (result == null && !stopped) {
                while (running.size() < concurrency && !queued.isEmpty()) {
                    start(queued.remove());
                }
                if (running.isEmpty()) {
                    throw new RoomyxException("The script waits for something that can never happen.");
                }
                Finished next = finished.poll(50, TimeUnit.MILLISECONDS);
                if (next != null) {
                    teammates.close(next.agent(), "its turn has ended");
                    running.remove(next.agent().id());
                    take(script.send(new JsonObject()
                            .put("type", "result")
                            .put("id", next.call().get("id"))
                            .putNullable("value", valueOf(next))));
                }
            }
            return result;
        } catch (InterruptedException e) {
            throw Sleeper.interrupted(e);
        } finally {
            // The watchdog's interrupt has done its work, and would fail the closing.
            boolean unused = Thread.interrupted();
            running.values().forEach(agent -> teammates.close(agent, "its workflow has ended"));
        }
    }

    private void take(List<JsonObject> messages) {
        for (JsonObject message : messages) {
            switch (message.string("type")) {
                case "agent" -> {
                    if (agents.incrementAndGet() > MAX_AGENTS) {
                        throw new RoomyxException("The script is past the limit of " + MAX_AGENTS + " agents a run.");
                    }
                    queued.add(message);
                }
                case "done" -> result = message.string("text");
                case "failed" -> throw new RoomyxException(message.string("text"));
                default -> {
                    progress.add(message.string("type") + ": " + message.string("text"));
                    if (progress.size() > MAX_PROGRESS) {
                        progress.remove();
                    }
                }
            }
        }
    }

    private void start(JsonObject call) {
        String label = requireNonNullElse(call.optionalString("label"), "agent " + call.get("id"));
        String intent = requireNonNullElse(
                call.optionalString("intent"), call.has("phase") ? call.string("phase") + ": " + label : label);
        SpawnRequest request = new SpawnRequest(
                AgentRole.WORKFLOW,
                "workflow",
                call.optionalString("agentType"),
                call.optionalString("identity"),
                intent,
                call.string("prompt"),
                null,
                call.has("schema") ? call.object("schema") : null);
        HostedAgent agent = teammates.spawn(owner, request, added -> {
            CompletableFuture<Void> unused =
                    inbox.resultOf(added).thenAccept(turn -> finished.add(new Finished(call, added, turn)));
        });
        running.put(agent.id(), agent);
    }

    /** The agent's text, or with a schema its JSON; {@code null} if the turn failed or the JSON does not fit. */
    @SuppressWarnings("unchecked") // A JSON object is bound to a map with keys that are strings.
    private static @Nullable Object valueOf(Finished turn) {
        if (turn.result().status() != TurnResult.Status.COMPLETED) {
            return null;
        }
        if (!turn.call().has("schema")) {
            return turn.result().text();
        }
        try {
            Object value = Json.parse(turn.result().text());
            Map<String, Object> schema =
                    JsonMapper.shared().readValue(turn.call().object("schema").toString(), Map.class);
            return McpJsonDefaults.getSchemaValidator()
                            .validate(schema, turn.result().text())
                            .valid()
                    ? value
                    : null;
        } catch (InvalidJsonException e) {
            return null;
        }
    }
}
