package dev.roomyx.host.setup;

import static java.util.stream.Collectors.joining;

import dev.roomyx.agent.Program;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.process.Poller;
import dev.roomyx.text.Resources;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Xml;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Runs the host as a launch agent on macOS. It uses {@code bootstrap} and {@code bootout}, since {@code launchctl load}
 * and {@code unload} exit with 0 even when they fail.
 */
record LaunchdManager(Path home, Surroundings surroundings) implements ServiceManager {
    private static final String LABEL = "dev.roomyx.host";

    /** The exit code of {@code bootout} for a service that is still stopping. */
    private static final int IN_PROGRESS = 36;

    /** A little more than the property list's {@code ExitTimeOut}, after which launchd kills the host. */
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(50);

    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);

    @Override
    public Path file() {
        return home.resolve("Library/LaunchAgents/" + LABEL + ".plist");
    }

    @Override
    public String definition(List<String> command, Map<String, String> variables, Path log) {
        String arguments = command.stream().map(LaunchdManager::string).collect(joining("\n    "));
        String settings = variables.entrySet().stream()
                .map(entry -> variable(entry.getKey(), entry.getValue()))
                .collect(joining("\n    "));
        return Resources.text("host/service/" + LABEL + ".plist")
                .formatted(arguments, settings, string(log.toString()));
    }

    @Override
    public String variable(String name, String value) {
        return Xml.element("key", name) + string(value);
    }

    private static String string(String text) {
        return Xml.element("string", Xml.escape(text));
    }

    @Override
    public void enable() {
        String domain = domain();
        String target = domain + "/" + LABEL;
        bootOut(target);
        launchctl().run("enable", target);
        // launchd refuses the service for as long as it still lists the one that was stopped.
        Poller poller = new Poller(STOP_PATIENCE, POLL_INTERVAL);
        while (launchctl().attempt("print", target).code() == 0 && poller.pause()) {
            if (launchctl().attempt("bootstrap", domain, file().toString()).code() == 0) {
                return;
            }
        }
        launchctl().run("bootstrap", domain, file().toString());
    }

    /** The services of the user's login session. */
    private String domain() {
        return "gui/" + CurrentUser.id(surroundings.environment());
    }

    /** Stops the service and waits for that. One that was not loaded is no error. */
    private void bootOut(String target) {
        Program.Result result = launchctl().attempt("bootout", target);
        boolean accepted = result.code() == 0 || result.code() == IN_PROGRESS;
        if (!new Poller(accepted ? STOP_PATIENCE : Duration.ZERO, POLL_INTERVAL).await(() -> !isRunning())) {
            throw new RoomyxException("`launchctl bootout " + target + "` did not stop the host. "
                    + SafeText.excerpt(result.output(), 400));
        }
    }

    @Override
    public void restart() {
        enable();
    }

    @Override
    public boolean isRunning() {
        return launchctl().attempt("list", LABEL).output().contains("\"PID\"");
    }

    @Override
    public void remove() {
        bootOut(domain() + "/" + LABEL);
        FileNames.delete(file());
    }

    private Program launchctl() {
        return surroundings.program("launchctl", "It is part of macOS; put /bin on PATH.");
    }
}
