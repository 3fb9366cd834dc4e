package dev.roomyx.cli.run;

import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.platform.git.Git;
import dev.roomyx.platform.git.GitExcludes;
import dev.roomyx.registry.AccessToken;
import dev.roomyx.run.PreparedRun;
import dev.roomyx.run.RunEnvironment;
import dev.roomyx.run.RunLauncher;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Launches a command's run in the command's own process.
 *
 * @param options those of the room's server
 */
record ForegroundLauncher(
        CommandEnvironment environment, RoomService rooms, HttpOptions options, ProgressPrinter.Display display)
        implements RunLauncher<ForegroundRun> {

    /** Returns a launcher that prints progress on stderr, and whose server demands the token. */
    static ForegroundLauncher guarded(
            CommandEnvironment environment, RoomService rooms, HttpFlags http, boolean terminalUi) {
        Path token = rooms.workspace().token().file();
        RunEnvironment.of(environment).protectHomeFor(token);
        if (environment.variable(AccessToken.VARIABLE) == null) {
            // A stranger's branch must neither supply the token nor have it staged.
            new GitExcludes(new Git(environment.variables())).require(token);
        }
        return new ForegroundLauncher(
                environment,
                rooms,
                http.requiringToken().options(rooms.workspace()),
                new ProgressPrinter.Display(true, terminalUi));
    }

    /** A person can end the wait with Ctrl-C. */
    @Override
    public Duration patience() {
        return Duration.ofDays(1);
    }

    @Override
    public ForegroundRun launch(PreparedRun run) {
        return new ForegroundRun(this, run);
    }
}
