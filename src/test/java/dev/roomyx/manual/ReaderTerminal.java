package dev.roomyx.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.testing.Child;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Repository;
import dev.roomyx.testing.Sandbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The terminal of someone who follows one page of the manual. It is in a scratch project, which is a git repository with
 * a page of documentation and an uncommitted change. No agent CLI is on its path, and the only model is the scripted one.
 * Variables that a command sets stay set for the later ones. Closing it ends the servers that it has started.
 */
final class ReaderTerminal implements AutoCloseable {
    /** All that is on the path beside roomyx and Java. The machine's own path may have agent CLIs, which would be seated. */
    private static final List<String> UTILITIES =
            Sandbox.words("sh git cat dirname env find grep head ls mkdir mv readlink rm rmdir sed stat tail uname wc");

    private static final String SHELL_SCRIPT = """
            exec 2>&1
            . "$HOME/.variables"
            set -a
            trap 'export -p > "$HOME/.variables"' EXIT
            """;

    private final Sandbox box;
    private final Programs programs;
    private final List<Child> servers = new ArrayList<>();

    /** Text in a page's commands, and what is typed in its place. Servers take any free port, and open no browser. */
    private final Map<String, String> replacements = new HashMap<>(Map.of(
            "bin/roomyx ", "roomyx ",
            "-jar roomyx.jar", "-jar '" + Programs.JAR + "'",
            "roomyx web ", "roomyx web --port 0 --no-open ",
            "--server.port=4400", "--server.port=0"));

    ReaderTerminal(Path root, Path launcher, FakeModel model) throws Exception {
        box = new Sandbox(root);
        createProject();
        programs = new Programs(box);
        programs.environment.putAll(box.environment);
        programs.environment.putAll(Map.of(
                "PATH", launcher.getParent() + ":" + linkUtilities(),
                "OPENAI_BASE_URL", model.url(),
                "OPENAI_MODEL", ScriptedSeats.MODEL,
                "OLLAMA_HOST", model.url(),
                "LMSTUDIO_BASE_URL", model.url()));
    }

    private void createProject() throws Exception {
        box.write("../.variables", "");
        box.write("../.claude/settings.json", "{}");
        box.write("docs/billing.md", "Four engineers run billing, on Postgres and Redis. Stripe charges the cards.\n");
        new Repository(box).commitAll();
        box.write("package-lock.json", "{}\n");
        box.write("src/Pay.java", """
                class Pay {
                    long average(long total, List<Item> items) {
                        return total / items.size();
                    }
                }
                """);
    }

    private Path linkUtilities() throws IOException {
        Path bin = Files.createDirectories(box.home.resolve("utilities"));
        Files.createSymbolicLink(bin.resolve("java"), Path.of(Programs.JAVA));
        for (String name : UTILITIES) {
            Path program = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                    .map(folder -> Path.of(folder, name).toAbsolutePath())
                    .filter(Files::isExecutable)
                    .findFirst()
                    .orElseThrow(() -> new IOException(name + " is not on PATH"));
            Files.createSymbolicLink(bin.resolve(name), program);
        }
        return bin;
    }

    /** Runs a command, and asserts that its exit code and its output are those that the page gives. */
    void follow(GuideCommand command) throws Exception {
        String line = command.line();
        for (Map.Entry<String, String> replacement : replacements.entrySet()) {
            line = line.replace(replacement.getKey(), replacement.getValue());
        }
        Child shell = programs.start("sh", "-c", SHELL_SCRIPT + line);
        if (command.keepsRunning()) {
            servers.add(shell);
            await().atMost(Duration.ofSeconds(90))
                    .failFast(() -> assertThat(shell.process().isAlive())
                            .as("`%s` keeps running, having printed:%n%s", command.line(), shell.out())
                            .isTrue())
                    .untilAsserted(() -> assertOutput(command, shell.out()));
        } else {
            Outcome outcome = shell.finish();
            assertThat(outcome.code())
                    .as("the exit code of `%s`, which printed:%n%s", command.line(), outcome.out())
                    .isEqualTo(command.exitCode());
            assertOutput(command, outcome.out());
        }
        replacements.putAll(command.output().realIds(shell.out()));
    }

    private void assertOutput(GuideCommand command, String output) {
        String real = output.replace(box.home.toString(), "/home/me");
        assertThat(command.output().matches(real))
                .withFailMessage(
                        "The page shows:%n$ %s%n%s%nBut the command printed:%n%s",
                        command.line(), command.output().text(), real)
                .isTrue();
    }

    @Override
    public void close() {
        servers.forEach(Child::close);
    }
}
