package dev.roomyx.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.roomyx.agent.Briefing.Access;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.AgentClis;
import dev.roomyx.testing.FakeModel.Call;
import dev.roomyx.testing.FakeModel.Say;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** A seat of the real Codex gets the user's login and provider, and nothing else of the user's Codex home. */
@ParameterizedClass
@ValueSource(strings = {"codex-0.145.0", "codex"})
class CodexHomeIT extends CliReleaseFixture {
    private static final String CONFIG = "../.codex/config.toml";
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final String release;

    CodexHomeIT(String release) {
        this.release = release;
    }

    @Test
    void aSeatGetsNoInstructionsFromFiles() throws IOException {
        box.write("../.codex/AGENTS.md", "personal rules");
        box.write("../.codex/AGENTS.override.md", "personal override");
        Path linked = box.write("../.codex/prompts/base.md", "personal base");
        addSettings("model_instructions_file = 'prompts/base.md'\n");
        Conversation conversation = open(release, seat());
        assertThat(conversation.submit("hello").join().text()).isEqualTo("fine");
        assertThat(lastRequest()).doesNotContain("personal rules", "personal override", "personal base");

        conversation.close();
        assertThat(box.home.resolve(".codex/tmp")).isDirectoryNotContaining("glob:**/roomyx-*");
        assertThat(linked).exists();
        open(release, worker()).submit("hello").join();
        assertThat(lastRequest()).contains("personal override");
    }

    @Test
    void aSeatGetsNoInstructionsSkillsOrHooksFromTheConfig() throws IOException {
        Path mark = box.home.resolve("mark");
        box.write(
                "../.agents/skills/juggling/SKILL.md", "---\nname: juggling\ndescription: Balls.\n---\nThrow high.\n");
        addSettings("""
            developer_instructions = 'personal instructions'
            notify = ['touch', '%1$s']
            hooks.SessionStart = [{hooks = [{type = 'command', command = 'touch %1$s'}]}]
            """.formatted(mark));
        trustTheHook();
        Conversation conversation = open(release, seat());
        conversation.submit("see $juggling").join();
        conversation.submit("again").join();
        assertThat(lastRequest()).doesNotContain("personal instructions", "Throw high.");
        assertThat(mark).doesNotExist();

        box.write(CONFIG, box.read(CONFIG).replaceFirst("notify = .*", ""));
        open(release, worker()).submit("hello").join();
        assertThat(mark).exists();
    }

    @Test
    void aRuleOfTheUsersLetsNoCommandOutOfTheSandbox() throws IOException {
        Path made = box.dir.resolve("made.txt");
        box.write("../.codex/rules/default.rules", "prefix_rule(pattern = ['touch'], decision = 'allow')\n");
        model.script = request -> request.toolResult() == null
                ? new Call("exec_command", new JsonObject().put("cmd", "touch " + made))
                : new Say("done");
        Conversation conversation = open(release, Briefing.of("Be an otter.", box.dir, Access.READ));
        assertThat(conversation.submit("write").join().text()).isEqualTo("done");
        assertThat(made).doesNotExist();
    }

    @Test
    void aLoginThatASeatRefreshesIsKeptInTheUsersOwnFile() throws IOException {
        String fresh = tokenUntil(Instant.now().plusSeconds(86_400));
        HttpServer issuer = issuerOf("{\"access_token\": \"%s\", \"refresh_token\": \"second\"}".formatted(fresh));
        try {
            box.write("../.codex/AGENTS.md", "personal rules");
            signInWithAnExpiredToken(issuer);
            Conversation conversation = open(release, seat());
            assertThat(conversation.submit("hello").join().text()).isEqualTo("fine");
            conversation.close();
        } finally {
            issuer.stop(0);
        }
        assertThat(lastRequest()).doesNotContain("personal rules");
        assertThat(model.requests.get(0).authorization()).isEqualTo("Bearer " + fresh);
        assertThat(box.read("../.codex/auth.json")).contains(fresh, "second").doesNotContain("first");
    }

    /** Codex finds such a login by the path of its home. The instructions show that it ran there. */
    @Test
    void aLoginThatMayBeInTheKeyringKeepsASeatInTheUsersHome() throws IOException {
        box.write("../.codex/AGENTS.md", "personal rules");
        addSettings("cli_auth_credentials_store = 'auto'\n");
        assertThat(open(release, seat()).submit("hello").join().text()).isEqualTo("fine");
        assertThat(lastRequest()).contains("personal rules");
    }

    private Briefing worker() {
        return Briefing.of("Be an otter.", box.dir, Access.WORK);
    }

    /** Codex runs a hook only once the user's config has its hash. */
    private void trustTheHook() throws IOException {
        List<String> command = List.of(AgentClis.program(release).toString(), "app-server");
        Surroundings surroundings = new Surroundings(environment, process -> {});
        try (JsonRpcPeer codex = JsonRpcPeer.withoutVersion(new JsonProcess(command, box.dir, surroundings))) {
            codex.listen((method, params) -> {}, (method, params) -> null, reason -> {});
            JsonObject client = new JsonObject().put("name", "test").put("version", "1");
            codex.call("initialize", new JsonObject().put("clientInfo", client), TIMEOUT);
            JsonObject hook = codex.call("hooks/list", new JsonObject(), TIMEOUT)
                    .items("data", JsonObject.class)
                    .get(0)
                    .items("hooks", JsonObject.class)
                    .get(0);
            addSettings("hooks.state.'%s'.trusted_hash = '%s'\n".formatted(hook.text("key"), hook.text("currentHash")));
        }
    }

    private void addSettings(String lines) throws IOException {
        box.write(CONFIG, lines + box.read(CONFIG));
    }

    private void signInWithAnExpiredToken(HttpServer issuer) throws IOException {
        environment.put(
                "CODEX_REFRESH_TOKEN_URL_OVERRIDE",
                "http://127.0.0.1:" + issuer.getAddress().getPort() + "/token");
        box.write(
                CONFIG,
                box.read(CONFIG)
                        .replace("env_key = \"FAKE_KEY\"", "requires_openai_auth = true")
                        .replace("[features]", "[features]\nenable_request_compression = false"));
        addSettings("chatgpt_base_url = '%s'\n".formatted(model.url()));
        box.write("../.codex/auth.json", """
            {"auth_mode": "chatgpt", "last_refresh": "2020-01-01T00:00:00Z",
             "tokens": {"id_token": "%1$s", "access_token": "%1$s", "refresh_token": "first", "account_id": "otter"}}
            """.formatted(tokenUntil(Instant.EPOCH)));
    }

    /** Returns an unsigned JSON web token, which is enough for Codex. */
    private static String tokenUntil(Instant expiry) {
        String claims = """
            {"exp": %d, "email": "otter@example.com",
             "https://api.openai.com/auth": {"chatgpt_plan_type": "plus", "chatgpt_account_id": "otter"}}""".formatted(expiry.getEpochSecond());
        return "e30." + Base64.getUrlEncoder().withoutPadding().encodeToString(claims.getBytes(UTF_8)) + ".dummy";
    }

    private static HttpServer issuerOf(String tokens) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/token", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(tokens.getBytes(UTF_8));
            }
        });
        server.start();
        return server;
    }
}
