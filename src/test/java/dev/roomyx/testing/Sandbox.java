package dev.roomyx.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.roomyx.RoomyxApplication;
import dev.roomyx.cli.CommandLine;
import dev.roomyx.install.Machine;
import dev.roomyx.log.RoomLog;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.registry.RoomIds;
import dev.roomyx.room.RoomServer;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Workspace;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A scratch project and home, in which commands run in this JVM. */
public final class Sandbox {
    public final Path dir;
    public final Path home;
    public final TestClock clock = new TestClock();
    public final Map<String, String> environment = new HashMap<>();
    public final List<String> notes = new CopyOnWriteArrayList<>();

    public Sandbox(Path root) throws IOException {
        this.home = Files.createDirectories(root.toRealPath().resolve("home"));
        this.dir = Files.createDirectories(home.resolve("project"));
    }

    /** Runs a line that is split at spaces, followed by {@code more} as they are. */
    public Outcome run(String line, String... more) {
        return run(dir, new byte[0], line, more);
    }

    public Outcome pipe(String stdin, String line, String... more) {
        return run(dir, stdin.getBytes(UTF_8), line, more);
    }

    public Outcome run(Path from, byte[] stdin, String line, String... more) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int code = new CommandLine(new CommandEnvironment(
                        from,
                        home,
                        environment,
                        clock,
                        new ByteArrayInputStream(stdin),
                        new PrintStream(out, true, UTF_8),
                        new PrintStream(err, true, UTF_8),
                        false))
                .run(words(line, more));
        return new Outcome(code, out.toString(UTF_8), err.toString(UTF_8));
    }

    public static List<String> words(String line, String... more) {
        return Stream.concat(Stream.of(line.split(" ")).filter(word -> !word.isEmpty()), Stream.of(more))
                .toList();
    }

    /** Creates {@code r.jsonl} with Ann, Bo and Cy. */
    public Path newRoom() {
        run("room new r.jsonl --roster ann:Ann,bo:Bo,cy:Cy --goal", "Pick a queue")
                .ok();
        return log();
    }

    public void say(String from, String body, String... flags) {
        run("room append r.jsonl --from " + from + " " + String.join(" ", flags) + " --body", body)
                .ok();
    }

    /** Appends {@code count} numbered messages, from Ann and Bo in turn. */
    public void fill(int count) {
        pipe(
                        IntStream.rangeClosed(1, count)
                                .mapToObj(n -> "{\"from\":\"%s\",\"body\":\"note %d.\"}"
                                        .formatted(n % 2 == 1 ? "ann" : "bo", n))
                                .collect(joining("\n")),
                        "room append r.jsonl --many")
                .ok();
    }

    public Path log() {
        return dir.resolve("r.jsonl");
    }

    public Workspace workspace() {
        return new Workspace(ProjectLayout.in(dir).registry(), null, clock, notes::add);
    }

    public RoomLog room() {
        return workspace().logs().open(log());
    }

    public RoomServer serve() {
        return RoomServer.start(room(), workspace(), HttpOptions.loopback(0));
    }

    public Path write(String name, String content) throws IOException {
        Files.createDirectories(dir.resolve(name).getParent());
        return Files.writeString(dir.resolve(name), content);
    }

    public String read(String name) throws IOException {
        return Files.readString(dir.resolve(name));
    }

    public void appendRaw(String text) throws IOException {
        Files.writeString(log(), text, StandardOpenOption.APPEND);
    }

    /** A stored sample, with its project's path changed to this one's. */
    public String fixture(String name) throws IOException {
        return Files.readString(Path.of("src/test/resources/fixtures", name)).replace("/project", dir.toString());
    }

    /** The sandbox as a profile's context sees it, with no input and its output dropped. */
    public CommandEnvironment commandEnvironment() {
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), true, UTF_8);
        return new CommandEnvironment(
                dir, home, environment, clock, InputStream.nullInputStream(), nowhere, nowhere, false);
    }

    /** The id of the room in {@code r.jsonl}. */
    public String id() {
        return RoomIds.derivedFrom(log());
    }

    /** The sandbox as a machine that starts roomyx from the tests' class path. */
    public Machine machineIn(Path folder) {
        List<String> launch = List.of(
                Programs.JAVA,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                RoomyxApplication.class.getName());
        return new Machine(folder, home, "", launch, clock);
    }
}
