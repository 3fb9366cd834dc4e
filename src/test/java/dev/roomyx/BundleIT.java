package dev.roomyx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.process.ProgramFinder;
import dev.roomyx.registry.ConvenedRoom;
import dev.roomyx.testing.AgentClis;
import dev.roomyx.testing.Child;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.Documents;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.PrivateTlsServer;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.RawHttp;
import dev.roomyx.testing.Repository;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.text.Resources;
import dev.roomyx.web.Visitor;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Builds the archive that has its own Java runtime, and uses it with no other Java to be found. */
@Tag("interop")
@EnabledOnOs(OS.LINUX)
class BundleIT {
    @TempDir
    private static Path kept;

    private static Path bundle;
    private static String path;

    private Sandbox box;
    private Programs programs;
    private FakeModel model;

    /** Packs the classes under test in a copy of the project, since other tests are using the jar. Then it fills the cache. */
    @BeforeAll
    static void buildAndUnpack() throws Exception {
        Path project = Files.createDirectory(kept.resolve("a project"));
        String files = "pom.xml mvnw .mvn bin LICENSE docs src/assembly target/classes";
        execute(Path.of("."), "cp -R --parents " + files, project.toString());
        execute(project, "./mvnw -B -q -Pbundle -Dquick -Dmaven.test.skip=true package");

        String arch = System.getProperty("os.arch").replace("amd64", "x64").replace("aarch64", "arm64");
        String name = "roomyx-" + Resources.version() + "-linux-" + arch;
        Path programs = Files.createDirectory(kept.resolve("my programs"));
        execute(
                programs,
                "tar -xzf",
                project.resolve("target/" + name + ".tar.gz").toString());
        FileNames.deleteTree(project);
        bundle = programs.resolve(name);
        path = Programs.pathWithoutJava();
        assertThat(ProgramFinder.onPath("java", path)).isNull();

        Path caches = kept.resolve("cache");
        new Child(
                        kept,
                        Map.of("PATH", path, "XDG_CACHE_HOME", caches.toString()),
                        List.of(bundle + "/bin/roomyx", "-v"))
                .finish()
                .ok();
        Programs.awaitCaches(caches);
    }

    /** Maven needs the user's own environment, for its repository and settings. */
    private static void execute(Path directory, String line, String... more) throws Exception {
        new Child(directory, System.getenv(), Sandbox.words(line, more))
                .finish(Duration.ofMinutes(5))
                .ok();
    }

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        model = new FakeModel(request -> Debater.of(request).scoring(90));
        programs = new Programs(box);
        programs.environment.clear();
        programs.environment.putAll(Map.of(
                "PATH", path,
                "HOME", box.home.toString(),
                "XDG_CACHE_HOME", kept.resolve("cache").toString(),
                "OPENAI_BASE_URL", model.url(),
                "OPENAI_MODEL", "fake"));
    }

    @AfterEach
    void tearDown() {
        model.close();
    }

    private Child start(String line, String... more) throws IOException {
        return programs.start(bundle + "/bin/roomyx", line, more);
    }

    private Outcome run(String line, String... more) throws Exception {
        return start(line, more).finish();
    }

    @Test
    void theRuntimeHasItsLicenceAndStartsFromTheLaunchersCache() throws Exception {
        assertThat(bundle.resolve("runtime/legal/java.sql/ASSEMBLY_EXCEPTION")).isNotEmptyFile();
        programs.environment.put("ROOMYX_JAVA_OPTS", "-Xlog:class+load");
        assertThat(run("room new r.jsonl --goal g").ok())
                .contains("dev.roomyx.log.LogWriter source: shared objects file");
    }

    @Test
    void aQuestionAboutAPdfIsAskedOverTlsOnceItsAuthorityIsTrusted(@TempDir Path keys) throws Exception {
        Documents.writePdf(box.write("terms.pdf", ""), "The fee is five.");
        String ask = "ask Why? --quick --agent openai:fake --context terms.pdf";
        try (PrivateTlsServer server = new PrivateTlsServer(keys)) {
            server.gatewayTo(model);
            programs.environment.put("OPENAI_BASE_URL", server.url() + "/v1");
            assertThat(run(ask).err()).contains("unknown authority");

            programs.environment.put("SSL_CERT_FILE", keys.resolve("ca.pem").toString());
            assertThat(run(ask).ok()).contains("the-merged-text");
            assertThat(model.requests.get(0).all()).contains("The fee is five.");

            // A test may not change the system's file, so it names one in its place.
            programs.environment.remove("SSL_CERT_FILE");
            programs.environment.put("ROOMYX_JAVA_OPTS", "-Droomyx.launcher.certificates=" + keys.resolve("ca.pem"));
            assertThat(run(ask).ok()).contains("the-merged-text");
        }
    }

    @Test
    void readingAPdfNeedsNoLibraryOfX11() throws Exception {
        Documents.writePdf(box.write("terms.pdf", ""), "The fee is five.");
        programs.environment.putAll(Map.of("DISPLAY", "none", "ROOMYX_JAVA_OPTS", "-Xlog:library"));
        assertThat(run("ask Why? --quick --agent openai:fake --context terms.pdf")
                        .ok())
                .contains("libawt_headless")
                .doesNotContain("libawt_xawt");
    }

    @Test
    void theLauncherNamesTheSystemsCertificates() throws Exception {
        programs.environment.put("ROOMYX_JAVA_OPTS", "-XshowSettings:properties");
        assertThat(run("--version").err()).contains("roomyx.launcher.certificates = /etc/");
    }

    @Test
    void aChangeIsReviewed() throws Exception {
        model.script = request -> Debater.of(request).findingADivisionByZero();
        Repository repository = new Repository(box);
        box.write("src/Pay.java", "class Pay {\n}\n");
        repository.commitAll();
        box.write("src/Pay.java", "class Pay {\n    int share = total / count;\n}\n");

        assertThat(run("review --agent openai:fake").ok()).contains("Division by zero", "src/Pay.java");
    }

    @Test
    void aRoomIsStartedFromThePages() throws Exception {
        Files.createDirectories(box.dir.resolve(".roomyx"));
        try (Child server = start("web --no-open --port 0")) {
            Visitor visitor = new Visitor(URI.create(server.awaitOutput("(http://\\S+key=\\S+)\\s")));
            String room = visitor.post("/new", "question", "Which queue?")
                    .headers()
                    .firstValue("HX-Redirect")
                    .orElseThrow();

            assertThat(box.workspace().convened().all()).hasSize(1);
            ConvenedRoom convened = box.workspace().convened().all().get(0);
            await().atMost(Duration.ofSeconds(60)).until(() -> !convened.isRunning());
            assertThat(visitor.page(room)).contains("Which queue?", "idea-of-");
        }
    }

    @Test
    void theHostTakesATurnWithTheCommandAndThePathOfItsService() throws Exception {
        AgentClis.configure(programs.environment, box, model);
        model.script = request -> request.prompt().contains("ping")
                ? new FakeModel.Call(
                        "reply", new JsonObject().put("chat_id", "main").put("text", "pong"))
                : new FakeModel.Say("noted");
        run("host onboard --yes --agent main=builtin:claude-code").ok();
        assertThat(run("host service install --print").ok())
                .contains("ExecStart=\"" + bundle + "/bin/roomyx\" \"host\" \"serve\"")
                .doesNotContain("/runtime");

        try (Child host = start("host serve")) {
            host.awaitOutput("(roomyx host ready)");
            assertThat(run("host send desk ping --wait 60").ok()).isEqualTo("pong\n");
        }
    }

    @Test
    void aBrokenJavaIsPassedOverAndLeftToTheAgents() throws Exception {
        box.write("jdk/bin/java", "#!/bin/sh\nexit 1\n").toFile().setExecutable(true);
        String agent = "#!/bin/sh\n(echo \"$JAVA_HOME\"; command -v java) >\"$JAVA_HOME/seen\"\necho 99.0.0\n";
        box.write("jdk/bin/claude", agent).toFile().setExecutable(true);
        Path jdk = box.dir.resolve("jdk");
        programs.environment.putAll(Map.of("JAVA_HOME", jdk.toString(), "PATH", jdk + "/bin:" + path));

        assertThat(run("doctor").out()).contains("at " + bundle + "/runtime");
        assertThat(box.read("jdk/seen").lines()).containsExactly(jdk.toString(), jdk + "/bin/java");
    }

    @Test
    void theEntryThatInitWritesStartsTheServer() throws Exception {
        Files.createDirectories(box.home.resolve(".claude"));
        run("init --yes").ok();

        JsonObject entry =
                Json.parseObject(box.read(".mcp.json")).object("mcpServers").object("roomyx");
        try (Child server = programs.start(
                entry.string("command"), "", entry.strings("args").toArray(String[]::new))) {
            server.write(RawHttp.request("tools/list", "{}") + "\n");
            assertThat(server.finish().ok()).contains("roomyx_ask");
        }
    }

    @Test
    void anInstallGoesFromTheBundleToAPlainArchiveAndBack() throws Exception {
        Path plain = Programs.install(box.dir.resolve("plain")).resolveSibling("install");
        Files.copy(Path.of("bin/install"), plain);
        String jdk = System.getProperty("java.home");
        String runtime = box.home + "/my prefix/lib/roomyx/runtime";
        programs.environment.put("XDG_CACHE_HOME", "none");

        assertThat(doctorAfter(bundle.resolve("bin/install"))).contains("at " + runtime);
        programs.start(plain.toString(), "--prefix", "~/my prefix").finish().refused("needs Java 17");
        assertThat(Path.of(runtime, "bin/java")).isExecutable();

        programs.environment.put("JAVA_HOME", jdk);
        assertThat(doctorAfter(plain)).contains("at " + jdk);
        assertThat(doctorAfter(bundle.resolve("bin/install"))).contains("at " + runtime);
        assertThat(doctorAfter(bundle.resolve("bin/install"))).contains("at " + runtime);
        assertThat(Path.of(runtime).getParent().toFile().list()).containsExactlyInAnyOrder("bin", "lib", "runtime");
    }

    /** Installs, and returns what {@code doctor} says through the link. */
    private String doctorAfter(Path install) throws Exception {
        programs.start(install.toString(), "--prefix", "~/my prefix").finish().ok();
        return programs.start(box.home + "/my prefix/bin/roomyx", "doctor")
                .finish()
                .out();
    }
}
