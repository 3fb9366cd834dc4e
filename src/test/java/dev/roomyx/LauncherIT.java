package dev.roomyx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Child;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class LauncherIT {
    private Sandbox box;
    private Programs programs;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        programs = new Programs(box);
    }

    @Test
    void itWorksThroughSymlinksAndKeepsTextIntactInTheCLocale() throws Exception {
        Files.createSymbolicLink(box.home.resolve("first"), programs.launcher());
        Path link = Files.createSymbolicLink(
                Files.createDirectory(box.home.resolve("my bin")).resolve("roomyx"), Path.of("../first"));
        box.write(
                "run.sh",
                "\"$1\" room new 'café 1.jsonl' --goal '咖啡 😀' && \"$1\" room state 'café 1.jsonl' && rm caf* ");
        programs.environment.put("LC_ALL", "C");
        assertThat(programs.start("sh", "run.sh", link.toString()).finish().ok())
                .contains("café 1.jsonl", "咖啡 😀");
        Path client = Files.createSymbolicLink(
                box.home.resolve("client"), programs.launcher().resolveSibling("roomyx-client"));
        programs.start(client.toString(), "").finish().refused("No live rooms");
    }

    @Test
    @Tag("slow")
    void concurrentFirstRunsAllAnswerAndFillOneCache() throws Exception {
        Path launcher = Programs.install(box.home.resolve("my prefix"));
        Path caches = box.home.resolve("cache");
        programs.environment.put("XDG_CACHE_HOME", caches.toString());
        box.newRoom();
        List<Child> runs = new ArrayList<>();
        for (int n = 0; n < 4; n++) {
            runs.add(programs.start(launcher.toString(), "room append r.jsonl --from ann --body first"));
        }
        for (Child run : runs) {
            assertThat(run.finish().ok()).startsWith("Appended seq");
        }
        Programs.awaitCaches(caches);
        assertThat(caches.resolve("roomyx").toFile().listFiles())
                .singleElement()
                .satisfies(cache ->
                        assertThat(cache.list()).containsExactlyInAnyOrder("app", "command.jsa", "server.jsa"));

        programs.environment.put("ROOMYX_JAVA_OPTS", "-Xlog:class+load");
        assertThat(programs.start(launcher.toString(), "room append r.jsonl --from ann --body warm")
                        .finish()
                        .ok())
                .contains("dev.roomyx.log.LogWriter source: shared objects file")
                .doesNotContain(
                        "springframework.boot",
                        "springframework.context",
                        "jackson.databind",
                        "dev.roomyx.host",
                        "sqlite");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rm app/roomyx.jar",
                "rm app/lib/jackson-core-*.jar",
                "rm app/lib/*",
                "truncate -s 0 app/lib/jackson-core-*.jar",
                "truncate -s 9999 app/roomyx.jar",
                "rm command.jsa",
                "truncate -s 3000000 command.jsa",
                "find . -type f -delete"
            })
    void aDamagedCacheIsPassedOver(String damage) throws Exception {
        Path cache = copyOfTheCache();
        // A fill seems to be under way, so that none starts. The next test lets one run.
        Files.createDirectory(cache.resolve("filling"));
        assertThat(startsFromTheArchive()).isTrue();

        programs.start("sh", "-c", "cd '" + cache + "' && " + damage).finish().ok();

        assertThat(startsFromTheArchive()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"rm app/lib/jackson-core-*.jar", "truncate -s 3000000 command.jsa"})
    @Tag("slow")
    void aDamagedCacheHealsItself(String damage) throws Exception {
        Path cache = copyOfTheCache();
        programs.start("sh", "-c", "cd '" + cache + "' && " + damage).finish().ok();
        assertThat(startsFromTheArchive()).isFalse();

        Programs.awaitCaches(box.home.resolve("cache"));

        assertThat(startsFromTheArchive()).isTrue();
    }

    /** Gives this test a filled cache of its own, and returns the folder of the build in it. */
    private Path copyOfTheCache() throws Exception {
        programs.launcher();
        Path caches = box.home.resolve("cache");
        programs.start("cp", "-Rp", programs.environment.get("XDG_CACHE_HOME"), caches.toString())
                .finish()
                .ok();
        programs.environment.put("XDG_CACHE_HOME", caches.toString());
        box.newRoom();
        return caches.resolve("roomyx").toFile().listFiles()[0].toPath();
    }

    /** Runs a command, which must work, and returns whether the launcher gave the JVM an archive. */
    private boolean startsFromTheArchive() throws Exception {
        programs.environment.put("ROOMYX_JAVA_OPTS", "-XX:+PrintCommandLineFlags");
        String output = programs.roomyx("room state r.jsonl").finish().ok();
        assertThat(output).contains("Pick a queue");
        return output.contains("SharedArchiveFile");
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"C", "POSIX"})
    void anAgentGetsTheUsersOwnLocale(String locale) throws Exception {
        Path agent = box.write("bin/claude", "#!/bin/sh\necho \"99.0.0 (Claude Code) [${LC_ALL-none}]\"\n");
        agent.toFile().setExecutable(true);
        programs.environment.put("PATH", agent.getParent() + ":/usr/bin:/bin");
        if (locale != null) {
            programs.environment.put("LC_ALL", locale);
        }
        assertThat(programs.roomyx("doctor").finish().out()).contains("[" + (locale == null ? "none" : locale) + "]");
    }

    /** Runs the launcher as if on another system, with a {@code java} that prints a variable. */
    private String variableGivenToJava(String system, String name, String... arguments) throws Exception {
        Path launcher = programs.launcher();
        box.write("jdk/bin/java", "#!/bin/sh\nprintf %s \"$" + name + "\"\n")
                .toFile()
                .setExecutable(true);
        box.write("jdk/bin/cygpath", "#!/bin/sh\nprintf 'C:%s' \"$2\"\n")
                .toFile()
                .setExecutable(true);
        programs.environment.putAll(Map.of(
                "OSTYPE",
                system,
                "JAVA_HOME",
                box.dir + "/jdk",
                "XDG_CACHE_HOME",
                "none",
                "PATH",
                box.dir + "/jdk/bin:/usr/bin:/bin"));
        return programs.start(launcher.toString(), "", arguments).finish().ok();
    }

    @Test
    void onMacOsTheJvmGetsALocaleThatEveryReleaseHas() throws Exception {
        assertThat(variableGivenToJava("darwin19", "LC_ALL")).isEqualTo("en_US.UTF-8");
    }

    @Test
    void inGitBashTheArgumentsGoInAVariable() throws Exception {
        assertThat(variableGivenToJava(
                        "msys", "ROOMYX_COMMAND_LINE", "a b", "", "\\\"*\"", "c\\d\\", "/usr/x", "/no/such"))
                .isEqualTo(" \"a b\" \"\" \"\\\\\\\"*\\\"\" \"c\\d\\\\\" \"C:/usr/x\" \"/no/such\"");
    }

    @Test
    void aCacheThatCannotBeWrittenOnlyCostsSpeed() throws Exception {
        Path launcher = programs.launcher();
        programs.environment.put("XDG_CACHE_HOME", box.write("a-file", "").toString());
        assertThat(programs.start(launcher.toString(), "--version").finish()).isEqualTo(box.run("--version"));
    }

    @Test
    void inACheckoutItBuildsAJarThatIsMissingOrOutOfDate() throws Exception {
        Path launcher = Programs.install(box.dir);
        box.write("pom.xml", "");
        Path source = box.write("src/main/A.java", "");
        box.write("mvnw", "#!/bin/sh\necho noise\ncp lib/roomyx.jar target/\n")
                .toFile()
                .setExecutable(true);
        programs.environment.put("XDG_CACHE_HOME", source.toString());
        Callable<Outcome> version =
                () -> programs.start(launcher.toString(), "--version").finish();
        assertThat(version.call())
                .satisfies(
                        run -> assertThat(run.err()).contains("building"),
                        run -> assertThat(run.ok()).doesNotContain("noise"));
        assertThat(version.call().err()).isEmpty();
        Files.setLastModifiedTime(source, FileTime.from(Instant.now()));
        assertThat(version.call().err()).contains("building");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TERM", "HUP"})
    void aSignalEndsAServerInOrder(String signal) throws Exception {
        box.newRoom();
        try (Child server = programs.roomyx("serve r.jsonl --port 0")) {
            URI url = server.url();
            Outcome end = server.signal(signal);
            assertThat(end.ok())
                    .matches("roomyx serving " + box.log() + " at " + url
                            + "\nroom ID: (r-\\w{6}) — attach with `roomyx-client --room \\1`\n");
            assertThat(end.err()).isEmpty();
        }
        assertThat(box.workspace().registry().entries()).isEmpty();
        assertThat(box.workspace().registry().history().rooms()).hasSize(1);
    }
}
