package dev.roomyx.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A real terminal, on a tmux server of its own, with a shell in it. */
public final class Tmux implements AutoCloseable {
    private final Programs programs;
    private final String socket;

    public Tmux(Programs programs, Sandbox box, int columns, int rows) throws Exception {
        this.programs = programs;
        this.socket = box.home.resolve("tmux").toString();
        run("new-session", "-d", "-x", "" + columns, "-y", "" + rows, "sh");
    }

    public String run(String... arguments) throws Exception {
        return programs.start(
                        "tmux",
                        "-u -f /dev/null -S",
                        Stream.concat(Stream.of(socket), Stream.of(arguments)).toArray(String[]::new))
                .finish()
                .ok();
    }

    public void keys(String... keys) throws Exception {
        run(Stream.concat(Stream.of("send-keys"), Stream.of(keys)).toArray(String[]::new));
    }

    public String screen() throws Exception {
        return run("capture-pane", "-p");
    }

    public void awaitScreen(String... texts) {
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(screen()).contains(texts));
    }

    /** Returns once the terminal's programs have ended, because a shell writes its history to the home as it ends. */
    @Override
    public void close() throws Exception {
        long serverId = Long.parseLong(run("display-message", "-p", "#{pid}").strip());
        List<ProcessHandle> inTerminal = ProcessHandle.of(serverId).stream()
                .flatMap(ProcessHandle::descendants)
                .toList();
        inTerminal.forEach(ProcessHandle::destroyForcibly);
        await().until(() -> inTerminal.stream().noneMatch(Programs::isRunning));
        programs.start("tmux", "-S", socket, "kill-server").finish();
    }
}
