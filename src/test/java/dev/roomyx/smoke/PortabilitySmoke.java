package dev.roomyx.smoke;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.mcp.client.McpClient;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.platform.process.ProgramFinder;
import dev.roomyx.testing.Child;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.RawHttp;
import dev.roomyx.testing.Repository;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.web.Visitor;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Uses the built roomyx as a user would, on any system. Its name keeps it out of {@code ./mvnw verify}:
 * {@code src/test/smoke/run} runs it.
 */
class PortabilitySmoke {
    /** It can be typed at any prompt, and holds what {@code java.exe} would damage. */
    private static final String GOAL = "咖啡 é 😀 \"a b\" & c | d? *";

    private static final List<String> AWKWARD_ARGUMENTS = List.of(
            "\"quoted\"",
            "a\" & echo x > made.txt & \"",
            "%PATH% !PATH!",
            "a|b^c<d",
            "two\nlines",
            "{\"a\":\"b \\\" c\"}",
            "C:\\a b\\",
            "a\"\\",
            "",
            "*",
            "咖啡 😀");

    private Sandbox box;
    private Installation roomyx;
    private FakeModel model;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        roomyx = new Installation(box);
        model = new FakeModel(request -> Debater.of(request).findingADivisionByZero());
        roomyx.environment.putAll(Map.of("OPENAI_BASE_URL", model.url(), "OPENAI_MODEL", "fake"));
    }

    @AfterEach
    void tearDown() {
        model.close();
        roomyx.close();
    }

    @Test
    void theRoomCommandsKeepTextIntactAndRepairALog() throws Exception {
        roomyx.run("room new 房间.jsonl --roster ann,bo --goal", GOAL).ok();
        try (Child append = roomyx.start("room append 房间.jsonl --from ann --kind pitch --body-file -")) {
            append.write("piped 😀");
            assertThat(append.finish().ok()).startsWith("Appended seq 1").doesNotContain("\r");
        }
        Path log = box.dir.resolve("房间.jsonl");
        Files.writeString(log, "not json\n{\"torn", StandardOpenOption.APPEND);
        roomyx.run("room append 房间.jsonl --from bo --in-reply-to 1 --score 95 --body good")
                .ok();
        roomyx.run("room repair 房间.jsonl").ok();

        assertThat(Files.readString(log)).contains("piped 😀", "good").doesNotContain("not json", "torn", "\r");
        assertThat(box.workspace().logs().open(log).state().goal().statement()).isEqualTo(GOAL);
        assertThat(roomyx.run("room show 房间.jsonl").ok()).contains("piped 😀");
        assertThat(roomyx.run("room verdict 房间.jsonl").ok()).contains("95");
        roomyx.run("room state gone.jsonl").refused("no room log");
        roomyx.launch("roomyx-client", List.of()).finish().refused("No live rooms");
    }

    @Test
    void aServedRoomIsListedAndShowsWhatIsAppended() throws Exception {
        box.newRoom();
        try (Child server = roomyx.start("serve r.jsonl --port 0")) {
            URI url = server.url();
            roomyx.run("room append r.jsonl --from ann --body later").ok();
            assertThat(RawHttp.call(url, "room.get_transcript", "{'since_seq':0}")
                            .toString())
                    .contains("later");
            assertThat(roomyx.run("rooms list").ok()).contains("" + url.getPort());
        }
    }

    @Test
    void theEntryThatInitWritesStartsTheServerWithoutAShell() throws Exception {
        roomyx.installClaude();
        roomyx.run("setup --yes").ok();
        roomyx.run("init --yes").ok();
        assertThat(roomyx.run("doctor").ok()).contains("99.0.0 (Claude Code)").doesNotContain("is not on it");
        assertThat(roomyx.run("agents").ok()).contains("claude-code");

        JsonObject entry =
                Json.parseObject(box.read(".mcp.json")).object("mcpServers").object("roomyx");
        Path program =
                ProgramFinder.find(entry.string("command"), box.dir, roomyx.environment.getOrDefault("PATH", ""));
        assertThat(program.toString()).endsWith(Installation.WINDOWS ? ".exe" : "roomyx");
        List<String> command = new ArrayList<>(List.of(program.toString()));
        command.addAll(entry.strings("args"));
        try (Child server = new Child(box.dir, roomyx.environment, command)) {
            server.write(RawHttp.request("tools/list", "{}") + "\n");
            assertThat(server.finish().ok()).contains("roomyx_ask").endsWith("}\n");
        }
    }

    @Test
    void aRoomAskedOverMcpOutlivesItsServer() throws Exception {
        CompletableFuture<Void> serverHasEnded = new CompletableFuture<>();
        model.script = request -> {
            serverHasEnded.join();
            return Debater.of(request).findingADivisionByZero();
        };
        String registry = "--registry=" + box.dir.resolve("名单/registry.json");
        String id;
        try (Child server = roomyx.start("mcp --stdio", registry)) {
            String question = "{'question':'咖啡?','quick':true,'agent':'openai:fake'}";
            server.write(RawHttp.request("tools/call", "{'name':'roomyx.ask','arguments':" + question + "}") + "\n");
            id = server.awaitOutput("(r-[a-z0-9]{6})\\\\");
            server.finish().ok();
        } finally {
            serverHasEnded.complete(null);
        }
        roomyx.environment.put("ROOMYX_TOKEN", "secret");
        try (Child server = roomyx.start("mcp --port 0 --require-token", registry);
                McpClient client = new McpClient(URI.create(server.awaitOutput("(http://\\S+/mcp)")), "secret")) {
            JsonObject arguments = new JsonObject().put("room_id", id).put("timeout_ms", 50_000);
            Object answer = client.call("roomyx.room.answer", arguments, Duration.ofSeconds(90));
            assertThat(answer.toString()).contains("\"status\":\"ended\"", "the-merged-text", "咖啡?");
        }
    }

    @Test
    void anAgentThatNpmInstalledGetsItsArgumentsAsText() throws Exception {
        roomyx.installClaude();
        Path recorded = Files.createDirectories(box.home.resolve("arguments"));
        roomyx.environment.put("SMOKE_ARGUMENTS", recorded.toString());
        configureAgent(new JsonObject().put("extra_args", AWKWARD_ARGUMENTS));

        assertThat(roomyx.run("ask --quick --agent mine", GOAL).ok()).contains("idea-of-", "😀");

        assertThat(recorded.toFile().listFiles()).isNotEmpty().allSatisfy(file -> {
            List<String> words =
                    Json.parseObject(Files.readString(file.toPath())).strings("words");
            assertThat(words).startsWith(AWKWARD_ARGUMENTS.toArray(String[]::new));
            assertThat(Json.parseObject(words.get(words.indexOf("--json-schema") + 1))
                            .string("type"))
                    .isEqualTo("object");
        });
        assertThat(box.dir.resolve("made.txt")).doesNotExist();
    }

    private void configureAgent(JsonObject config) throws IOException {
        JsonObject agent = new JsonObject()
                .put("id", "mine")
                .put("provider", "builtin:claude-code")
                .put("config", config);
        box.write(
                "../.roomyx/host/config.json",
                new JsonObject().put("agents", List.of(agent)).toString());
    }

    @Test
    void aRunReachesAVerdict() throws Exception {
        roomyx.run("run r.jsonl --agent openai:fake --goal", GOAL).ok();
        assertThat(box.run("room answer r.jsonl --json").json().string("outcome"))
                .isEqualTo("agreed");
    }

    @Test
    void aReviewOfAFolderNamesItsFilesAsGitWould() throws Exception {
        box.write("src/Pay.java", "class Pay {\r\n    int share = total / count;\r\n}\r\n");
        assertThat(roomyx.run("review src --agent openai:fake --format sarif").ok())
                .contains("Division by zero", "\"src/Pay.java\"");
        assertThat(model.requests.get(0).prompt()).contains("src/Pay.java");
    }

    @Test
    void aReviewOfAChangeReadsItFromGit() throws Exception {
        assumeTrue(ProgramFinder.onPath("git", System.getenv("PATH")) != null, "git is not installed");
        Repository repository = new Repository(box);
        box.write("src/Pay.java", "class Pay {\n}\n");
        repository.commitAll();
        box.write("src/Pay.java", "class Pay {\n    int share = total / count;\n}\n");
        assertThat(roomyx.run("review --agent openai:fake").ok()).contains("Division by zero", "src/Pay.java");
    }

    @Test
    void thePagesShowARoom() throws Exception {
        box.run("room new .roomyx/rooms/logs/r.jsonl --goal 咖啡").ok();
        try (Child server = roomyx.start("web --no-open --port 0")) {
            URI link = URI.create(server.awaitOutput("(http://\\S+key=\\S+)\\s"));
            Visitor visitor = new Visitor(link);
            assertThat(visitor.page("/")).contains("咖啡");
            assertThat(visitor.page("/rooms/r")).contains("咖啡");
        }
    }

    @Test
    void aFileIsReplacedOnceItsReaderLetsGo() throws Exception {
        Path file = box.write("shared.json", "old");
        CompletableFuture<Void> write;
        try (InputStream reader = Files.newInputStream(file)) {
            write = CompletableFuture.runAsync(
                    () -> AtomicFile.at(file).ownerOnly().write("new"));
            Thread.sleep(500);
            assertThat(reader).hasContent("old");
        }
        write.join();
        assertThat(file).hasContent("new");
    }

    @Test
    void aHeldLockDoesNotKeepAProgramFromReadingItsFile() throws Exception {
        Path file = box.dir.resolve("lock");
        try (OsLock lock = OsLock.tryAcquire(file, Duration.ZERO)) {
            assertThat(lock).isNotNull();
            assertThat(Files.readAllBytes(file)).isEmpty();
        }
    }

    @Test
    @EnabledOnOs(OS.WINDOWS)
    void anotherBatchFileIsNotGivenAnArgumentThatCmdWouldRead() throws Exception {
        Files.writeString(roomyx.agents.resolve("claude.cmd"), "@echo 99.0.0 (Claude Code) %1\r\n");
        assertThat(roomyx.run("doctor").out()).contains("99.0.0 (Claude Code) --version");
        assertThat(roomyx.run("ask --quick --agent claude-code why").err())
                .contains("it is a batch file")
                .doesNotContain("retry");
    }

    @Test
    @EnabledOnOs(OS.WINDOWS)
    void theHostSaysThatItDoesNotRunHere() throws Exception {
        for (String command : List.of("host service install", "--spring.profiles.active=host")) {
            roomyx.run(command).refused("The host does not run on Windows");
        }
    }
}
