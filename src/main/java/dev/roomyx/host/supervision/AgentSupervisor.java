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
    private final Map<Long, AgentWorker> couriers = new ConcurrentHashMap<>();
    private final Set<String> running = ConcurrentHashMap.newKeySet();

    public AgentSupervisor(
            AgentRepository roll,
            AgentInbox inbox,
            ActivityRepository activity,
            AgentLauncher launcher,
            int maxLiveRuntimes,
            HostLog log) {
        this.depot = new AgentWorker.Depot(roll, inbox, activity, launcher, new RuntimeLimiter(maxLiveRuntimes), log);
        inbox.onArrival(agent -> Optional.ofNullable(couriers.get(agent)).ifPresent(AgentWorker::wake));
    }

    /** Records that nothing under a dispatcher has survived the last host, whatever its state said. */
    public void recover(String dispatcher) {
        for (HostedAgent agent : depot.roll().openUnder(dispatcher)) {
            if (agent.role() == AgentRole.WORKFLOW) {
                close(agent, "the host was restarted");
            } else {
                depot.roll().enter(agent, AgentState.STOPPED, "");
            }
        }
    }

    /** Starts a dispatcher, and those under it that have work. After a restart of the host, each that has a memory is told. */
    public synchronized void start(String dispatcher, boolean afterRestart) {
        running.add(dispatcher);
        if (!afterRestart) {
            depot.inbox().unpark(dispatcher);
        }
        for (HostedAgent agent : depot.roll().openUnder(dispatcher)) {
            boolean tell = afterRestart && agent.conversation() != null;
            boolean needsOwnTurn =
                    agent.role() == AgentRole.DISPATCHER && depot.inbox().countPending(agent) == 0;
            if (tell && needsOwnTurn) {
                depot.inbox().accept(agent.id(), InboxMessage.system(RESTARTED));
            }
            attend(agent, tell && !needsOwnTurn ? Xml.element("system", RESTARTED) + "\n" : "");
        }
    }

    /** Takes on an agent that was added or reopened. */
    public synchronized void attend(HostedAgent agent) {
        attend(agent, "");
    }

    private void attend(HostedAgent agent, String preamble) {
        if (running.contains(agent.dispatcher())) {
            AgentWorker courier = couriers.computeIfAbsent(agent.id(), id -> new AgentWorker(agent, depot, preamble));
            if (agent.role() == AgentRole.DISPATCHER || depot.inbox().countPending(agent) > 0) {
                courier.wake();
            }
        }
    }

    public boolean isRunning(String dispatcher) {
        return running.contains(dispatcher);
    }

    /** Ends the runtimes under these dispatchers. Their inputs wait. */
    public synchronized void stop(Collection<String> dispatchers) {
        running.removeAll(dispatchers);
        halt(dispatchers.stream()
                .flatMap(dispatcher -> depot.roll().openUnder(dispatcher).stream())
                .toList());
    }

    /** Ends these agents' runtimes, side by side, until they are attended again. */
    public void halt(List<HostedAgent> agents) {
        List<AgentWorker> retiring = agents.stream()
                .map(agent -> couriers.remove(agent.id()))
                .filter(Objects::nonNull)
                .toList();
        retiring.stream()
                .map(courier ->
                        CompletableFuture.runAsync(courier::retire, task -> DaemonThreads.start("retire", task)))
                .toList()
                .forEach(CompletableFuture::join);
        agents.forEach(agent -> depot.roll().enter(agent, AgentState.STOPPED, ""));
    }

    /** Stops an agent and keeps its record. Returns how many of its inputs were cancelled. */
    public int close(HostedAgent agent, String note) {
        halt(List.of(agent));
        return depot.inbox().cancel(agent, () -> depot.roll().enter(agent, AgentState.CLOSED, note));
    }
}
