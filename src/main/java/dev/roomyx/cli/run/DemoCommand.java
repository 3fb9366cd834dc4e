package dev.roomyx.cli.run;

import dev.roomyx.client.RoomScene;
import dev.roomyx.client.TerminalClient;
import dev.roomyx.client.model.LocalRooms;
import dev.roomyx.client.model.RoomConnection;
import dev.roomyx.client.terminal.Screen;
import dev.roomyx.debate.answer.Answer;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.RoomLog;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.platform.files.ScratchFolder;
import dev.roomyx.platform.process.StopSignal;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.report.AnswerMarkdown;
import dev.roomyx.report.TextTranscript;
import dev.roomyx.report.VerdictTable;
import dev.roomyx.room.RoomServer;
import dev.roomyx.room.demo.Replay;
import dev.roomyx.run.LogFolder;
import dev.roomyx.verdict.Verdict;
import dev.roomyx.web.WebServer;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Workspace;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** {@code demo}. */
public final class DemoCommand {
    private static final String DISCLAIMER = "This is a replay of a scripted sample room. No agent is running.";

    private final CommandEnvironment environment;

    DemoCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "demo",
            description = "Replay a sample room. It needs no agent, and costs nothing.",
            help =
                    "It plays in the terminal, or in the browser. Without a terminal it prints the messages, the scores and the answer.")
    void demo(
            @Option(description = "Also keep the sample's log, in this new file.") @Nullable Path keep, WebFlags web) {
        if (web.web()) {
            environment.print(DISCLAIMER);
            try (WebServer server = new WebServer(environment, new LogFolder(environment).registry(), !web.noOpen())) {
                server.showDemo(keep);
                server.awaitStop();
            }
            return;
        }
        try (ScratchFolder folder = new ScratchFolder("roomyx-demo")) {
            Workspace workspace = new Workspace(
                    ProjectLayout.in(folder.path()).registry(), null, environment.clock(), environment::note);
            Replay replay = new Replay(
                    workspace.logs(), keep != null ? keep : folder.path().resolve("demo.jsonl"));
            environment.print(DISCLAIMER);
            if (environment.terminal()) {
                play(replay, workspace);
                environment.print("To ask a room of your own, run `roomyx ask \"<question>\"`.");
            } else {
                replay.finish();
                print(replay.log(), keep != null ? keep.getFileName().toString() : "the transcript above");
            }
        }
    }

    private void play(Replay replay, Workspace workspace) {
        environment.out().flush();
        try (StopSignal stop = new StopSignal();
                RoomServer server = RoomServer.start(replay.log(), workspace, HttpOptions.loopback(0));
                Replay.Playing playing = replay.play(server);
                Screen screen = Screen.open(environment);
                RoomScene scene = TerminalClient.openScene(
                        environment,
                        RoomConnection.toServer(server.url(), null, workspace, new LocalRooms(environment)))) {
            screen.show(scene, stop::isRaised);
        }
    }

    private void print(RoomLog room, String source) {
        try (LogSnapshot log = room.snapshot()) {
            environment.print("\nGoal: " + log.state().goal().statement() + "\n");
            log.after(0).forEach(message -> environment.print(TextTranscript.numbered(message, log)));
            environment.out().print(VerdictTable.of(Verdict.of(log.firstState(), log.after(0)), log));
            environment.out().print("\n" + AnswerMarkdown.of(Answer.of(room.path(), log), source));
        }
    }
}
