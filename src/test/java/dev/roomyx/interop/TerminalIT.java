package dev.roomyx.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.room.RoomServer;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.testing.Tmux;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("interop")
class TerminalIT {
    private Sandbox box;
    private Programs programs;
    private Tmux tmux;

    @BeforeEach
    void setUp(@TempDir Path root) throws Exception {
        box = new Sandbox(root);
        programs = new Programs(box);
        tmux = new Tmux(programs, box, 100, 30);
        box.newRoom();
    }

    @AfterEach
    void tearDown() throws Exception {
        tmux.close();
    }

    private void start(String arguments) throws Exception {
        tmux.keys(
                "before=$(stty -g); sh -c 'echo $$ >pid; exec \"$0\" " + arguments + "' " + programs.launcher()
                        + "; echo \"exit=$?\"; [ \"$before\" = \"$(stty -g)\" ] && echo tty-$((1+1))",
                "Enter");
    }

    private void assertRestored() throws Exception {
        tmux.awaitScreen("exit=0", "tty-2");
        assertThat(tmux.run("display", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}#{wrap_flag}")
                        .strip())
                .isEqualTo("0011");
    }

    @ParameterizedTest
    @ValueSource(strings = {"q", "C-c", "TERM", "HUP"})
    void theTerminalIsRestoredOnEveryExit(String how) throws Exception {
        start("client --open r.jsonl");
        tmux.awaitScreen("[closed] Pick a queue", "No messages yet");
        if (how.matches("[A-Z]+")) {
            programs.start("sh", "-c", "kill -" + how + " $(cat pid)").finish().ok();
        } else {
            tmux.keys(how);
        }
        assertRestored();
    }

    @Test
    void itFollowsResizesPastesAndARestartOnAnotherPort() throws Exception {
        box.say("ann", "咖啡 😀 ✅ e\u0301 " + "word ".repeat(40) + "end");
        try (RoomServer first = box.serve()) {
            start("--spring.profiles.active=client");
            tmux.awaitScreen("咖啡 😀 ✅", "> Ann", "end");
            tmux.run("resize-window", "-x", "60", "-y", "20");
            tmux.awaitScreen("3 here", "end");
        }
        tmux.awaitScreen("DISCONNECTED");
        try (RoomServer second = box.serve()) {
            tmux.awaitScreen("[connected]");
            tmux.keys("o", "c");
            tmux.run("set-buffer", "quit 😀\nsecond");
            tmux.run("paste-buffer", "-p");
            tmux.keys("Enter");
            tmux.awaitScreen("pending");
            assertThat(box.run("room commands r.jsonl").jsonList().get(0).string("body"))
                    .isEqualTo("quit 😀\nsecond");
        }
    }

    @Test
    void pickersOpenForSeveralLiveRoomsAndForTheArchive() throws Exception {
        box.run("room new s.jsonl --goal Second").ok();
        try (RoomServer first = box.serve();
                RoomServer second = RoomServer.start(
                        box.dir.resolve("s.jsonl"), ProjectLayout.in(box.dir).registry(), 0)) {
            box.run("client").refused(first.id(), second.id());
            start("client");
            tmux.awaitScreen("Live rooms", "Second");
            tmux.keys("j", "Enter");
            tmux.awaitScreen("[connected] Second");
            tmux.keys("q");
            assertRestored();
        }
        Files.delete(box.dir.resolve("s.jsonl"));
        start("client --archive");
        tmux.awaitScreen("Closed rooms", "! Second");
        tmux.keys("j", "Enter");
        tmux.awaitScreen("[closed] Pick a queue");
    }

    @Test
    void aFollowUpUnderAskWatchIsAnsweredAfterTheEnd() throws Exception {
        try (FakeModel model = new FakeModel(request -> Debater.of(request).scoring(90))) {
            tmux.keys("export OPENAI_API_KEY=dummy OPENAI_BASE_URL=" + model.url() + "/v1", "Enter");
            start("ask Which --quick --watch --agent openai:fake");
            tmux.awaitScreen("[ended]", "The run stopped");
            tmux.keys("o", "s", "Why not SQS?", "Enter");
            tmux.awaitScreen("[ended]", "reply-of-");
            tmux.keys("q");
            assertRestored();
        }
    }

    @Test
    void theDemoReplaysAndTakesACommand() throws Exception {
        start("demo");
        tmux.awaitScreen("replay", "A jobs table in Postgres");
        tmux.keys("o", "c", "No weekends", "Enter");
        tmux.awaitScreen("owner  constraint", "No weekends");
        tmux.keys("q");
        assertRestored();
    }

    @Test
    void theConsoleCompletesCommandsAndOpensTheClient() throws Exception {
        start("shell");
        tmux.awaitScreen("roomyx>");
        tmux.keys("room app", "Tab");
        tmux.awaitScreen("room append");
        tmux.keys(" r.jsonl --from ann --body 'two words'", "Enter");
        tmux.awaitScreen("Appended seq 1");
        tmux.keys("client --open r.jsonl", "Enter");
        tmux.awaitScreen("[closed]", "two words");
        tmux.keys("q");
        tmux.awaitScreen("Appended seq 1");
        tmux.keys("exit", "Enter");
        tmux.awaitScreen("exit=0", "tty-2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bash --norc", "zsh -f"})
    void aShellCompletesCommandsFlagsAndFiles(String shell) throws Exception {
        box.write("completion", box.run("completion " + shell.split(" ")[0]).ok());
        tmux.keys(
                // The script asks roomyx itself for rooms and agents.
                "PATH=$(dirname " + programs.launcher() + "):$PATH " + shell,
                "Enter",
                (shell.startsWith("zsh") ? "autoload compinit; compinit -u; " : "")
                        + ". ./completion; echo ready-$((1+1))",
                "Enter");
        tmux.awaitScreen("ready-2");
        tmux.keys("roomyx room app", "Tab", "r.js", "Tab", "--in-r", "Tab");
        tmux.awaitScreen("roomyx room append r.jsonl --in-reply-to");
        tmux.keys("C-u", "roomyx ask --agent cla", "Tab", "--ag", "Tab", "oll", "Tab", "qwen3");
        tmux.awaitScreen("roomyx ask --agent claude-code --agent ollama:qwen3");
    }
}
