package dev.roomyx.host;

import dev.roomyx.agent.ChildProcessLedger;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.boot.Logging;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.chat.ChannelRegistry;
import dev.roomyx.host.config.DispatcherConfig;
import dev.roomyx.host.config.HostConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.host.store.HostLog;
import dev.roomyx.install.Machine;
import dev.roomyx.json.JsonObject;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.mcp.McpHttpServer;
import dev.roomyx.process.CloseStack;
import dev.roomyx.process.DaemonThreads;
import dev.roomyx.storage.AtomicFile;
import dev.roomyx.storage.FileNames;
import dev.roomyx.storage.OsLock;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;

/** A running host. It picks up where the last one on its root left off, and closing it leaves no child process. */
public final class Host implements AutoCloseable {
    private static final long CRON_TICK_MILLIS = 500;

    private final HostConfig config;
    private final CloseStack teardown = new CloseStack();
    private final CompletableFuture<URI> url = new CompletableFuture<>();
    private final HostLog log;
    private final AgentTokens badges;
    private final RoleAgentLauncher outfitter;
    private final Services services;
    private final ChannelRegistry channels;

    /** Starts the enabled dispatchers, and listens on loopback. Agents get {@code environment}, and cron the zone of the machine's clock. */
    public Host(HostRoot root, Machine machine, Map<String, String> environment, int port) {
        Logging.quiet();
        this.config = HostConfig.load(root, machine.home(), environment);
        this.log = new HostLog(root, machine.clock());
        try {
            teardown.add(lock(root)::close);
            ChildProcessLedger children = new ChildProcessLedger(root.prepare("run/children.json"));
            children.endAll();
            HostDatabase store = new HostDatabase(root.touch("state/host.db"));
            teardown.add(store::close);
            teardown.add(children::forget);
            Surroundings surroundings = new Surroundings(environment, children::note);
            AgentRepository roll = new AgentRepository(store, log, machine.clock());
            this.badges = new AgentTokens(roll);
            this.outfitter = new RoleAgentLauncher(config, root, surroundings, roll, badges, url::join);
            this.services = Services.assemble(config, root, store, roll, outfitter, machine, surroundings);
            this.channels = new ChannelRegistry(new ChannelRegistry.Harbour(
                    root, store, roll, services.inbox(), services.replies(), log, machine.clock()));
            serve(root, port);
        } catch (RuntimeException e) {
            teardown.close();
            throw e;
        }
    }

    private static OsLock lock(HostRoot root) {
        OsLock lock = OsLock.tryAcquire(root.touch("state/host.lock"), Duration.ofMillis(500));
        if (lock == null) {
            throw new RoomyxException(
                    "A host is already running on " + root.directory() + ". `roomyx host status` shows it.");
        }
        return lock;
    }

    private void serve(HostRoot root, int port) {
        config.dispatchers()
                .values()
                .forEach(dispatcher -> services.supervisor()
                        .recover(services.roll().enrol(dispatcher).name()));
        services.workflows().recover();
        McpHttpServer http = McpHttpServer.start("host", HostConfiguration.class, HttpOptions.loopback(port), this);
        url.complete(http.url());
        List.<Runnable>of(
                        http::close,
                        services.replies()::releaseWaiters,
                        () -> services.supervisor().stop(config.dispatchers().keySet()),
                        services.rooms()::close,
                        services.workflows()::stopAll,
                        channels::close)
                .forEach(teardown::add);
        config.dispatchers().values().stream().filter(DispatcherConfig::enabled).forEach(this::startAfterRestart);
        services.rooms().recover();
        ScheduledExecutorService ticker = Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("cron"));
        ScheduledFuture<?> unused =
                ticker.scheduleWithFixedDelay(this::fireCron, 0, CRON_TICK_MILLIS, TimeUnit.MILLISECONDS);
        teardown.add(ticker::shutdown);
        AtomicFile.at(root.address())
                .ownerOnly()
                .write(new JsonObject()
                        .put("url", http.url().toString())
                        .put("token", badges.operator())
                        .toString());
        teardown.add(() -> FileNames.delete(root.address()));
    }

    private void startAfterRestart(DispatcherConfig dispatcher) {
        HostedAgent agent = dispatcher(dispatcher.id());
        try {
            channels.open(dispatcher, agent);
            services.supervisor().start(dispatcher.id(), true);
        } catch (RoomyxException e) {
            services.roll().enter(agent, AgentState.DEGRADED, e.getMessage());
        }
    }

    private void fireCron() {
        try {
            services.cron()
                    .fireDue(agent -> services.supervisor()
                            .isRunning(services.roll().get(agent).dispatcher()));
        } catch (RoomyxException e) {
            log.note("cron: " + e.getMessage());
        }
    }

    /** Where its MCP servers are, each under its name. */
    public URI url() {
        return url.join();
    }

    HostConfig config() {
        return config;
    }

    Services services() {
        return services;
    }

    AgentTokens badges() {
        return badges;
    }

    ChannelRegistry channels() {
        return channels;
    }

    JsonObject capabilities() {
        return outfitter.capabilities();
    }

    HostedAgent dispatcher(String id) {
        return services.roll().named(config.dispatcher(id).id(), id).orElseThrow();
    }

    Stream<HostedAgent> openAgents() {
        return config.dispatchers().keySet().stream().flatMap(id -> services.roll().openUnder(id).stream());
    }

    JsonObject start(String id) {
        channels.open(config.dispatcher(id), dispatcher(id));
        services.supervisor().start(id, false);
        return describe(id);
    }

    JsonObject stop(String id) {
        services.supervisor().stop(List.of(config.dispatcher(id).id()));
        return describe(id);
    }

    JsonObject status() {
        return new JsonObject()
                .put("pid", ProcessHandle.current().pid())
                .put(
                        "dispatchers",
                        config.dispatchers().keySet().stream()
                                .map(this::describe)
                                .toList());
    }

    private JsonObject describe(String id) {
        Map<Long, Long> pending = services.inbox().countPendingUnder(id);
        Function<HostedAgent, JsonObject> row = agent ->
                agent.toJson().put("role", agent.role().word()).put("pending", pending.getOrDefault(agent.id(), 0L));
        return new JsonObject()
                .put("id", id)
                .putAll(row.apply(dispatcher(id)))
                .put("channels", channels.describe(id))
                .put("parked", services.inbox().parkedUnder(id))
                .put(
                        "agents",
                        services.roll().openUnder(id).stream()
                                .filter(agent -> agent.role() != AgentRole.DISPATCHER)
                                .map(row)
                                .toList());
    }

    @Override
    public void close() {
        teardown.close();
    }
}
