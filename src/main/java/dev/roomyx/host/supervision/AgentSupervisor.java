package dev.roomyx.host.supervision;

import dev.roomyx.host.agent.ActivityRepository;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.inbox.InboxMessage;
import dev.roomyx.host.store.HostLog;
import dev.roomyx.process.DaemonThreads;
import dev.roomyx.text.Xml;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a {@link AgentWorker} for each open agent under a running dispatcher. One's failure touches no other. */
public final class AgentSupervisor {
    private static final String RESTARTED =
            "The host was restarted. Work that was under way may be incomplete, and an input marked redelivered may be one that you have seen.";

    private final AgentWorker.Depot depot;
    private final Map<Long, AgentWorker> workers = new ConcurrentHashMap<>();
    private final Set<String> running = ConcurrentHashMap.newKeySet();

    public AgentSupervisor(
            AgentRepository agents,
            AgentInbox inbox,
            ActivityRepository activity,
            AgentLauncher launcher,
            int maxLiveRuntimes,
            HostLog log) {
        this.depot = new AgentWorker.Depot(agents, inbox, activity, launcher, new RuntimeLimiter(maxLiveRuntimes), log);
        inbox.onArrival(agent -> Optional.ofNullable(workers.get(agent)).ifPresent(AgentWorker::wake));
    }

    /** Records that nothing under a dispatcher has survived the last host, whatever its state said. */
    public void recover(String dispatcher) {
        for (HostedAgent agent : depot.agents().openUnder(dispatcher)) {
            if (agent.role() == AgentRole.WORKFLOW) {
                close(agent, "the host was restarted");
            } else {
                depot.agents().changeState(agent, AgentState.STOPPED, "");
            }
        }
    }

    /** Starts a dispatcher, and those under it that have work. After a restart of the host, each that has a memory is told. */
    public synchronized void startDispatcher(String dispatcher, boolean afterRestart) {
        running.add(dispatcher);
        if (!afterRestart) {
            depot.inbox().unpark(dispatcher);
        }
        for (HostedAgent agent : depot.agents().openUnder(dispatcher)) {
            boolean tell = afterRestart && agent.conversation() != null;
            boolean needsOwnTurn =
                    agent.role() == AgentRole.DISPATCHER && depot.inbox().countPending(agent) == 0;
            if (tell && needsOwnTurn) {
                depot.inbox().accept(agent.id(), InboxMessage.system(RESTARTED));
            }
            supervise(agent, tell && !needsOwnTurn ? Xml.element("system", RESTARTED) + "\n" : "");
        }
    }

    /** Takes on an agent that was added or reopened. */
    public synchronized void supervise(HostedAgent agent) {
        supervise(agent, "");
    }

    private void supervise(HostedAgent agent, String preamble) {
        if (running.contains(agent.dispatcher())) {
            AgentWorker worker = workers.computeIfAbsent(agent.id(), id -> new AgentWorker(agent, depot, preamble));
            if (agent.role() == AgentRole.DISPATCHER || depot.inbox().countPending(agent) > 0) {
                worker.wake();
            }
        }
    }

    public boolean isRunning(String dispatcher) {
        return running.contains(dispatcher);
    }

    /** Ends the runtimes under these dispatchers. Their inputs wait. */
    public synchronized void stopDispatchers(Collection<String> dispatchers) {
        running.removeAll(dispatchers);
        stop(dispatchers.stream()
                .flatMap(dispatcher -> depot.agents().openUnder(dispatcher).stream())
                .toList());
    }

    /** Ends these agents' runtimes, side by side, until they are attended again. */
    public void stop(List<HostedAgent> agents) {
        List<AgentWorker> stopping = agents.stream()
                .map(agent -> workers.remove(agent.id()))
                .filter(Objects::nonNull)
                .toList();
        stopping.stream()
                .map(worker ->
                        CompletableFuture.runAsync(worker::shutDown, task -> DaemonThreads.start("retire", task)))
                .toList()
                .forEach(CompletableFuture::join);
        agents.forEach(agent -> depot.agents().changeState(agent, AgentState.STOPPED, ""));
    }

    /** Stops an agent and keeps its record. Returns how many of its inputs were cancelled. */
    public int close(HostedAgent agent, String note) {
        stop(List.of(agent));
        return depot.inbox().cancel(agent, () -> depot.agents().changeState(agent, AgentState.CLOSED, note));
    }
}
