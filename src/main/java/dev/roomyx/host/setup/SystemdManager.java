package dev.roomyx.host.setup;

import static java.util.stream.Collectors.joining;

import dev.roomyx.agent.Program;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.text.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs the host as a systemd user unit, whose output goes to the journal. */
record SystemdManager(Path home, Surroundings surroundings) implements ServiceManager {
    private static final String UNIT = "roomyx-host.service";

    @Override
    public Path file() {
        String configured = surroundings.environment().getOrDefault("XDG_CONFIG_HOME", "");
        Path configHome = configured.startsWith("/") ? Path.of(configured) : home.resolve(".config");
        return configHome.resolve("systemd/user/" + UNIT);
    }

    @Override
    public String definition(List<String> command, Map<String, String> variables, Path log) {
        // systemd expands variables in the arguments, but not in the program's own path.
        StringBuilder commandLine = new StringBuilder(quoted(command.get(0)));
        for (String argument : command.subList(1, command.size())) {
            commandLine.append(' ').append(quoted(argument.replace("$", "$$")));
        }
        String settings = variables.entrySet().stream()
                .map(entry -> variable(entry.getKey(), entry.getValue()))
                .collect(joining("\n"));
        return Resources.text("host/service/" + UNIT).formatted(commandLine, settings);
    }

    @Override
    public String variable(String name, String value) {
        return "Environment=" + quoted(name + "=" + value);
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("%", "%%") + '"';
    }

    @Override
    public void enable() {
        systemctl().run("--user", "daemon-reload");
        systemctl().run("--user", "enable", UNIT);
        restart();
    }

    @Override
    public void restart() {
        systemctl().run("--user", "restart", UNIT);
    }

    @Override
    public boolean isRunning() {
        try {
            return systemctl().attempt("--user", "is-active", "--quiet", UNIT).code() == 0;
        } catch (RoomyxException noSystemd) {
            return false;
        }
    }

    /** Without a user session systemctl fails, and then nothing runs either. */
    @Override
    public void remove() {
        try {
            systemctl().run("--user", "disable", "--now", UNIT);
            FileNames.delete(file());
            systemctl().run("--user", "daemon-reload");
        } catch (RoomyxException e) {
            if (isRunning()) {
                throw e;
            }
            FileNames.delete(file().resolveSibling("default.target.wants/" + UNIT));
            FileNames.delete(file());
        }
    }

    private Program systemctl() {
        return surroundings.program("systemctl", "Without systemd, have your own supervisor run `roomyx host serve`.");
    }
}
