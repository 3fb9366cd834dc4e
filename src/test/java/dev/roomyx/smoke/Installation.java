package dev.roomyx.smoke;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.process.ProgramFinder;
import dev.roomyx.testing.Child;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Sandbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.condition.OS;
import org.springframework.util.FileSystemUtils;

/** The built roomyx, laid out as in its archive under a path with a space, and started through the system's own launcher. */
final class Installation implements AutoCloseable {
    static final boolean WINDOWS = OS.WINDOWS.isCurrentOs();

    /** The folder of an unpacked archive with its own runtime, if that is to be used, with no other Java to be found. */
    private static final String BUNDLE = System.getProperty("roomyx.bundle");

    /** All that roomyx and its agents are given. */
    final Map<String, String> environment = new HashMap<>();

    final Path agents;

    private final Sandbox box;
    private final Path bin;
    private final Path node = ProgramFinder.onPath("node", System.getenv("PATH"));

    Installation(Sandbox box) throws IOException {
        this.box = box;
        this.bin = box.home.resolve("my programs (1)/bin");
        this.agents = Files.createDirectories(box.home.resolve("npm global"));
        String path = System.getenv("PATH");
        if (BUNDLE == null) {
            Programs.install(bin.getParent());
            for (String launcher : List.of("roomyx.cmd", "roomyx-client.cmd")) {
                Files.copy(Path.of("bin", launcher), bin.resolve(launcher));
            }
            environment.put("JAVA_HOME", System.getProperty("java.home"));
        } else {
            FileSystemUtils.copyRecursively(Path.of(BUNDLE), bin.getParent());
            path = Programs.pathWithoutJava();
            environment.put("JAVA_HOME", box.home.resolve("no such JDK").toString());
        }
        assertThat(node).as("node on PATH").isNotNull();
        // Windows spells it so.
        environment.put(
                WINDOWS ? "Path" : "PATH", String.join(File.pathSeparator, agents.toString(), bin.toString(), path));
        environment.put(WINDOWS ? "USERPROFILE" : "HOME", box.home.toString());
        environment.put("TMP", Files.createDirectories(box.home.resolve("tmp")).toString());
        // No cache is then filled in the background, which would outlast the test.
        environment.put("XDG_CACHE_HOME", "none");
    }

    /** Starts roomyx with the words of a line, followed by {@code more} as they are. */
    Child start(String line, String... more) throws IOException {
        return launch("roomyx", Sandbox.words(line, more));
    }

    Outcome run(String line, String... more) throws Exception {
        return start(line, more).finish();
    }

    Child launch(String launcher, List<String> arguments) throws IOException {
        List<String> words = new ArrayList<>(
                List.of(bin.resolve(WINDOWS ? launcher + ".cmd" : launcher).toString()));
        words.addAll(arguments);
        if (!WINDOWS) {
            return new Child(box.dir, environment, words);
        }
        String typed = words.stream()
                .map(word -> '"' + word.replace("\"", "\"\"") + '"')
                .collect(joining(" "));
        return new Child(box.dir, environment, List.of(System.getenv("ComSpec"), "/d", "/s", "/c", '"' + typed + '"'));
    }

    /** Installs the stand-in for Claude Code as npm does: on Windows with npm's own {@code cmd-shim}, and elsewhere as a link. */
    void installClaude() throws Exception {
        Path script =
                Files.createDirectories(agents.resolve("node_modules/claude")).resolve("cli.mjs");
        Files.copy(Path.of("src/test/smoke/claude.mjs"), script);
        if (!WINDOWS) {
            script.toFile().setExecutable(true);
            Files.createSymbolicLink(agents.resolve("claude"), script);
            return;
        }
        List<String> command = List.of(
                node.toString(),
                "-e",
                "require(process.argv[1])(process.argv[2], process.argv[3])",
                node.resolveSibling("node_modules/npm/node_modules/cmd-shim").toString(),
                script.toString(),
                agents.resolve("claude").toString());
        new Child(box.dir, environment, command).finish().ok();
    }

    /** Deletes the jar. On Windows that waits for the last process to let go of it, and so of the test's other files. */
    @Override
    public void close() {
        FileNames.delete(bin.resolveSibling("lib/roomyx.jar"));
    }
}
