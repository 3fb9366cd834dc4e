package dev.roomyx.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.agent.TurnResult;
import dev.roomyx.config.ProfileLauncher;
import dev.roomyx.config.RoomyxProfile;
import dev.roomyx.host.ScriptedProvider.Life;
import dev.roomyx.host.chat.LocalReplyRepository;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.host.config.HostTimeLimits;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.mcp.ServerPorts;
import dev.roomyx.mcp.client.McpClient;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ConfigurableApplicationContext;

/** A host in this JVM, with the scripted dispatchers {@code desk} and {@code other}. */
@Timeout(90)
abstract class HostFixture {
    protected Sandbox box;
    protected HostRoot root;
    protected ConfigurableApplicationContext host;
    private volatile BeanFactory starting;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        box = new Sandbox(folder);
        box.environment.putAll(Map.of("PATH", System.getenv("PATH"), "HOME", box.home.toString()));
        root = new HostRoot(box.home.resolve(".roomyx/host"), box.home.resolve(".roomyx/host/config.json"));
        ScriptedProvider.LIVES.clear();
        answer((life, input) -> input.contains("hold") ? null : ScriptedProvider.done("ok"));
        ScriptedProvider.beforeEnd = this::reactToMessages;
        configure("");
        prepareHost();
        restart();
    }

    /** Lets a subclass change the config and the host's files before the first start. */
    protected void prepareHost() throws IOException {}

    /** Has an agent answer its messages without a reply, as a reaction does, so that no reminder follows. */
    private void reactToMessages(Life life) {
        HostDatabase database = bean(HostDatabase.class);
        database.update(
                "update inbox set owes_reply = 0 where deliveries > 0 and agent_id in (select id from agents where name = ?)",
                life.name());
    }

    /** A bean of the host, also while that is starting. */
    protected <T> T bean(Class<T> type) {
        return starting.getBean(type);
    }

    @AfterEach
    void tearDown() {
        host.close();
        ScriptedProvider.beforeEnd = life -> {};
    }

    /** Writes the config, with {@code extra} among its top-level members. */
    protected void configure(String extra) throws IOException {
        Files.writeString(root.prepare("config.json"), """
            {%s"agents": [{"id": "main", "provider": "plugin:scripted"}, {"id": "hasty", "provider": "plugin:scripted", "config": {"turn_timeout_ms": 200}},
                        {"id": "broken", "provider": "builtin:claude-code", "config": {"bin": "no-such-program"}}],
             "dispatchers": [{"id": "desk", "cwd": "~/project", "agentRuntime": "main"}, {"id": "other", "cwd": "~/project", "agentRuntime": "main"}]}
            """.formatted(extra));
    }

    /** Adds members to the config of {@code desk}, with single quotes standing for double ones, and reloads it. */
    protected void configureDesk(String members) throws IOException {
        configure("");
        editConfig("{'id': 'desk',", "{'id': 'desk', " + members + ",");
        box.run("host reload").ok();
    }

    /** Replaces text in the config, with single quotes standing for double ones. */
    protected void editConfig(String old, String replacement) throws IOException {
        Files.writeString(
                root.config(),
                Files.readString(root.config()).replace(old.replace('\'', '"'), replacement.replace('\'', '"')));
    }

    /** Starts the host afresh, as a {@link LeanHost}. */
    protected void restart() {
        restartWith(LeanHost.launcher());
    }

    /** Starts the host afresh with all of Boot's auto-configuration, for a test that calls Actuator. */
    protected void restartWithActuator() {
        restartWith(ProfileLauncher.isolated(RoomyxProfile.HOST));
    }

    /** Starts the host afresh with other time limits, for a test that waits for one to pass. */
    protected void restartWith(HostTimeLimits limits) {
        restartWith(LeanHost.launcher().bean(limits));
    }

    private void restartWith(ProfileLauncher launcher) {
        if (host != null) {
            host.close();
        }
        host = launcher.bean(box.commandEnvironment())
                .bean(box.clock)
                .bean(new ContextWatcher())
                .start();
    }

    /** Gets hold of the context before the host starts its agents. */
    final class ContextWatcher implements BeanFactoryPostProcessor {
        @Override
        public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
            starting = beans;
        }
    }

    protected static void answer(BiFunction<Life, String, TurnResult> answers) {
        ScriptedProvider.answers = answers;
    }

    protected static void eventually(org.awaitility.core.ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(Long.getLong("patience", 40)))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .untilAsserted(assertion);
    }

    protected static List<Life> livesOf(String name) {
        return ScriptedProvider.LIVES.stream()
                .filter(life -> life.name().equals(name))
                .toList();
    }

    /** The agent's running runtime, once there is one. */
    protected static Life live(String name) {
        eventually(() -> assertThat(livesOf(name)).anyMatch(life -> !life.closed));
        return livesOf(name).get(livesOf(name).size() - 1);
    }

    protected static List<String> inputsOf(String name) {
        return livesOf(name).stream().flatMap(life -> life.inputs.stream()).toList();
    }

    /** Waits until an agent has had {@code count} inputs, and returns them. */
    protected static List<String> awaitInputs(String name, int count) {
        eventually(() -> assertThat(inputsOf(name)).hasSize(count));
        return inputsOf(name);
    }

    protected void awaitIdle() {
        eventually(() ->
                assertThat(box.run("host status --json").json().toString()).doesNotContainPattern("\"pending\":[1-9]"));
    }

    /** Waits for a local chat of {@code desk} to have unread replies, and reads them. */
    protected List<String> awaitReplies(String chat) {
        LocalReplyRepository replies = bean(LocalReplyRepository.class);
        List<LocalReplyRepository.Reply> unread = replies.await("desk", chat, Duration.ofSeconds(30));
        unread.forEach(reply -> replies.markRead(reply.id()));
        return unread.stream().map(LocalReplyRepository.Reply::text).toList();
    }

    /** Waits for exactly one reply in the chat {@code main}, and returns it. */
    protected String awaitReply() {
        List<String> replies = awaitReplies("main");
        assertThat(replies).hasSize(1);
        return replies.get(0);
    }

    protected void awaitStatus(String... parts) {
        eventually(() -> assertThat(box.run("host status").ok()).contains(parts));
    }

    protected String token(String agent) {
        return live(agent).briefing.mcpServers().get(0).token();
    }

    /** Calls {@code server.tool} as an agent, with single quotes standing for double ones in the arguments. */
    protected JsonObject call(String agent, String tool, String arguments, Object... values) {
        return call(agent, tool, Json.parseObject(arguments.replace('\'', '"').formatted(values)));
    }

    protected JsonObject call(String agent, String tool, JsonObject arguments) {
        String[] parts = tool.split("\\.");
        try (McpClient client = new McpClient(URI.create(url() + "/" + parts[0]), token(agent))) {
            return JsonObject.from(client.call(parts[1], arguments, Duration.ofSeconds(60)));
        }
    }

    protected String spawn(String owner, String prompt) {
        return call(owner, "teammate.spawn", "{'name_prefix':'Mate','prompt':'%s','intent':'help'}", prompt)
                .string("name");
    }

    protected String stateOf(String teammate) {
        return call("desk", "teammate.status", "{'name':'%s'}", teammate).string("status");
    }

    /** Where the host's MCP servers are, each under its name. */
    protected URI url() {
        return host.getBean(ServerPorts.class).mcpUrl();
    }
}
