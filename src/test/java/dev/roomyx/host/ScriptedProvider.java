package dev.roomyx.host;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.AgentProvider;
import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.Usage;
import dev.roomyx.json.JsonObject;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** {@code plugin:scripted}: agents with no process, whose turns a test ends by hand or by rule. */
public final class ScriptedProvider implements AgentProvider {
    static final List<Life> LIVES = new CopyOnWriteArrayList<>();

    /** The answer to an input, or null to leave its turn running. */
    static volatile BiFunction<Life, String, TurnResult> answers;

    /** Is called just before a turn ends. */
    static volatile Consumer<Life> beforeEnd = life -> {};

    static TurnResult done(String text) {
        return new TurnResult(TurnResult.Status.COMPLETED, text, Usage.NONE);
    }

    /** One start of one agent's runtime. Inputs that come during a turn join it. */
    static final class Life implements Conversation {
        final Briefing briefing;
        final Consumer<AgentEvent> listener;
        final List<String> inputs = new CopyOnWriteArrayList<>();
        private final String id;
        private final List<CompletableFuture<TurnResult>> open = new ArrayList<>();
        volatile boolean closed;

        /** Whether it ignores an interrupt, as a hung program does. */
        volatile boolean deaf;

        Life(Briefing briefing, Consumer<AgentEvent> listener) {
            this.briefing = briefing;
            this.listener = listener;
            this.id = requireNonNullElse(briefing.resumeId(), UUID.randomUUID().toString());
        }

        String name() {
            return briefing.instructions().split("[ ,]")[2];
        }

        @Override
        public String id() {
            return id;
        }

        @Override
        public synchronized CompletableFuture<TurnResult> submit(String text) {
            CompletableFuture<TurnResult> turn = new CompletableFuture<>();
            open.add(turn);
            inputs.add(text);
            Optional.ofNullable(answers.apply(this, text)).ifPresent(this::end);
            return turn;
        }

        synchronized void end(TurnResult result) {
            beforeEnd.accept(this);
            listener.accept(new AgentEvent.Text(result.text()));
            listener.accept(result);
            finish(result);
        }

        /** Ends a turn that took only the oldest open input, as a runtime does that queues the others. */
        synchronized void endOldest(TurnResult result) {
            listener.accept(result);
            open.remove(0).complete(result);
        }

        synchronized void die() {
            listener.accept(new AgentEvent.Died("it crashed"));
            finish(TurnResult.failed("it crashed"));
        }

        /** Completes the open inputs, and sends no event. */
        synchronized void finish(TurnResult result) {
            open.forEach(turn -> turn.complete(result));
            open.clear();
        }

        @Override
        public void interrupt() {
            if (!deaf) {
                end(new TurnResult(TurnResult.Status.INTERRUPTED, "", Usage.NONE));
            }
        }

        @Override
        public synchronized void close() {
            closed = true;
            finish(TurnResult.failed("closed"));
        }
    }

    private record Runtime(String name, String model, Set<Capability> capabilities) implements AgentRuntime {
        @Override
        public Conversation open(Briefing briefing, Consumer<AgentEvent> listener) {
            Life life = new Life(briefing, listener);
            LIVES.add(life);
            return life;
        }
    }

    @Override
    public String id() {
        return "plugin:scripted";
    }

    @Override
    public AgentRuntime create(JsonObject config, Surroundings surroundings) {
        return new Runtime("scripted", null, EnumSet.allOf(AgentRuntime.Capability.class));
    }
}
