package dev.roomyx.host.supervision;

import dev.roomyx.host.agent.ActivityRepository;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.inbox.InboxMessage;
import dev.roomyx.host.inbox.InputQueuedEvent;
import dev.roomyx.host.inbox.StoredInboxMessage;
import dev.roomyx.platform.process.DaemonThreads;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/** Keeps an {@link AgentWorker} for each open agent under a running dispatcher. The failure of one affects no other. */
@Service
public final class AgentSupervisor {
    private static final String RESTARTED =
            "The host was restarted. Work that was under way may be incomplete, and an input marked redelivered may be one that you have seen.";

    private final AgentRepository agents;
    private final AgentInbox inbox;
    private final ActivityRepository activity;
    private final TurnRecorder turns;
    private final AgentWorkerFactory workerFactory;
    private final Map<Long, AgentWorker> workersByAgent = new ConcurrentHashMap<>();
    private final Set<String> runningDispatchers = ConcurrentHashMap.newKeySet();

    AgentSupervisor(
            AgentRepository agents,
            AgentInbox inbox,
            ActivityRepository activity,
            TurnRecorder turns,
            AgentWorkerFactory workerFactory) {
        this.agents = agents;
        this.inbox = inbox;
        this.activity = activity;
        this.turns = turns;
        this.workerFactory = workerFactory;
    }

    @EventListener
    void onInputQueued(InputQueuedEvent event) {
        AgentWorker worker = workersByAgent.get(event.agentId());
        if (worker != null) {
            worker.wake();
        }
    }

    /** Marks a dispatcher's agents as stopped when a host starts. Workflow agents are closed, since their scripts are gone. */
    public void recover(String dispatcher) {
        for (HostedAgent agent : agents.openUnder(dispatcher)) {
            if (agent.role() == AgentRole.WORKFLOW) {
                close(agent, "the host was restarted");
            } else {
                agents.changeState(agent, AgentState.STOPPED, "");
            }
        }
    }

    /**
     * Starts a dispatcher, and the agents under it that have work.
     *
     * @param afterRestart true when the host starts: each agent with an earlier conversation is told of the restart.
     *     False when the operator asks: agents that wait after a failure try again at once.
     */
    public synchronized void startDispatcher(String dispatcher, boolean afterRestart) {
        runningDispatchers.add(dispatcher);

        for (HostedAgent agent : agents.openUnder(dispatcher)) {
            if (afterRestart && agent.conversation() != null) {
                superviseAndTellOfRestart(agent);
            } else {
                retryNow(agent);
                supervise(agent);
            }
        }
    }

    /** The notice goes before the agent's next input. Only a dispatcher with no input is given a turn for it. */
    private void superviseAndTellOfRestart(HostedAgent agent) {
        if (agent.role() == AgentRole.DISPATCHER && inbox.countPending(agent) == 0) {
            inbox.accept(agent.id(), InboxMessage.system(RESTARTED));
            supervise(agent);
        } else {
            supervise(agent, RESTARTED);
        }
    }

    /** Gives an agent a worker if it has none, so that its inputs are submitted. It does nothing while its dispatcher is stopped. */
    public synchronized void supervise(HostedAgent agent) {
        supervise(agent, "");
    }

    private void supervise(HostedAgent agent, String notice) {
        if (!isRunning(agent.dispatcher())) {
            return;
        }
        AgentWorker worker = workersByAgent.computeIfAbsent(agent.id(), id -> workerFactory.create(agent, notice));
        if (agent.role() == AgentRole.DISPATCHER || inbox.countPending(agent) > 0) {
            worker.wake();
        }
    }

    public boolean isRunning(String dispatcher) {
        return runningDispatchers.contains(dispatcher);
    }

    /** What an agent is doing. It is empty while its dispatcher is stopped. */
    public Optional<WorkStatus> statusOf(HostedAgent agent) {
        return workerOf(agent).map(AgentWorker::status);
    }

    /** Has an agent try its inputs at once, if it waits after a failure. */
    public void retryNow(HostedAgent agent) {
        workerOf(agent).ifPresent(AgentWorker::retryNow);
    }

    /** Has an agent's runtime started anew, with the present config and in the same conversation, as soon as it has no turn. */
    public void restartWhenIdle(HostedAgent agent) {
        workerOf(agent).ifPresent(AgentWorker::restartWhenIdle);
    }

    /**
     * Ends an agent's turn, whose inputs are not submitted again. Between two attempts, it cancels the inputs that wait for
     * the next one.
     *
     * @return completes within seconds, with whether there was anything to end
     */
    public CompletableFuture<Boolean> interrupt(HostedAgent agent) {
        return workerOf(agent)
                .map(worker -> worker.interrupt(false))
                .orElseGet(() -> CompletableFuture.completedFuture(false));
    }

    /** Ends an agent's turn as {@link #interrupt} does, and gives it a new conversation. The inputs that wait go to that. */
    public synchronized CompletableFuture<Boolean> reset(HostedAgent agent) {
        AgentWorker worker = workersByAgent.get(agent.id());
        if (worker != null) {
            return worker.interrupt(true);
        }
        agents.setConversation(agent, null);
        activity.addReset(agent);
        return CompletableFuture.completedFuture(false);
    }

    /** Cancels one input, and tells whoever waits for it. A turn that has taken it goes on. */
    public void drop(HostedAgent agent, long inputId) {
        StoredInboxMessage input = inbox.get(inputId);
        turns.cancel(agent, List.of(input));
        if (input.deliveries() > 0) {
            workerOf(agent).ifPresent(worker -> worker.onDropped(inputId));
        } else {
            workerOf(agent).ifPresent(AgentWorker::wake);
        }
    }

    private Optional<AgentWorker> workerOf(HostedAgent agent) {
        return Optional.ofNullable(workersByAgent.get(agent.id()));
    }

    /** Ends the runtimes of these dispatchers and of all agents under them. Their inputs stay pending. */
    public synchronized void stopDispatchers(Collection<String> dispatchers) {
        runningDispatchers.removeAll(dispatchers);
        List<HostedAgent> all = new ArrayList<>();
        for (String dispatcher : dispatchers) {
            all.addAll(agents.openUnder(dispatcher));
        }
        stop(all);
    }

    /** Ends these agents' runtimes in parallel, and waits for that. They stay stopped until {@link #supervise} is called. */
    public void stop(List<HostedAgent> stopping) {
        Executor ownThread = task -> DaemonThreads.start("agent-stop", task);
        List<CompletableFuture<Void>> shutdowns = new ArrayList<>();
        for (HostedAgent agent : stopping) {
            AgentWorker worker = workersByAgent.remove(agent.id());
            if (worker != null) {
                shutdowns.add(CompletableFuture.runAsync(worker::shutDown, ownThread));
            }
        }
        shutdowns.forEach(CompletableFuture::join);
        stopping.forEach(agent -> agents.changeState(agent, AgentState.STOPPED, ""));
    }

    /** Stops an agent, marks it as closed, and cancels its inputs. Returns how many those were. */
    public int close(HostedAgent agent, String note) {
        stop(List.of(agent));
        return inbox.cancel(agent, () -> agents.changeState(agent, AgentState.CLOSED, note));
    }
}
