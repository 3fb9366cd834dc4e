package dev.roomyx.host.setup;

import static java.util.stream.Collectors.joining;

import dev.roomyx.agent.Program;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.storage.FileNames;
import dev.roomyx.text.Resources;
import dev.roomyx.text.Xml;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs the host as a launch agent on macOS. */
record LaunchdManager(Path home, Surroundings surroundings) implements ServiceManager {
    private static final String LABEL = "dev.roomyx.host";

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
        launchctl().attempt("unload", file().toString());
        launchctl().run("load", "-w", file().toString());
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
        launchctl().attempt("unload", file().toString());
        FileNames.delete(file());
    }

    private Program launchctl() {
        return surroundings.program("launchctl", "It is part of macOS; put /bin on PATH.");
    }
}
