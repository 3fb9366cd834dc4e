package dev.roomyx.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process that a test started, with its output in files. Closing it kills it and its descendants. */
public final class Child implements AutoCloseable {
    private final Process process;
    private final Path out;
    private final Path err;

    /** Starts with only the given environment. */
    public Child(Path directory, Map<String, String> environment, List<String> command) throws IOException {
        Path logs = Files.createDirectories(Path.of("target/it/output"));
        this.out = Files.createTempFile(logs, "out", ".txt");
        this.err = Files.createTempFile(logs, "err", ".txt");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        this.process = builder.start();
    }

    public Process process() {
        return process;
    }

    public String out() throws IOException {
        return new String(Files.readAllBytes(out), UTF_8);
    }

    public void write(String text) throws IOException {
        process.getOutputStream().write(text.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Waits for output that matches, and returns the first group. */
    public String awaitOutput(String regex) throws IOException {
        Pattern pattern = Pattern.compile(regex);
        await().atMost(Duration.ofSeconds(90))
                .pollInterval(Duration.ofMillis(20))
                .until(() -> pattern.matcher(out()).find() || !process.isAlive());
        Matcher match = pattern.matcher(out());
        assertThat(match.find())
                .as("%s in %s, with stderr %s", regex, out(), Files.readString(err))
                .isTrue();
        return match.group(1);
    }

    /** The URL of a server, once it is ready. */
    public URI url() throws IOException {
        return URI.create(awaitOutput("(http://\\S+/mcp)\n.+\n"));
    }

    public Outcome signal(String name) throws Exception {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                .start()
                .waitFor();
        return finish();
    }

    public Outcome finish() throws Exception {
        return finish(Duration.ofMinutes(3));
    }

    public Outcome finish(Duration patience) throws Exception {
        process.getOutputStream().close();
        try {
            assertThat(process.waitFor(patience.toSeconds(), TimeUnit.SECONDS))
                    .as("the process ends")
                    .isTrue();
            return new Outcome(process.exitValue(), out(), Files.readString(err));
        } finally {
            close();
        }
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
