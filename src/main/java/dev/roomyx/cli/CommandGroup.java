package dev.roomyx.cli;

import dev.roomyx.cli.binding.CommandSpec;
import java.util.ArrayList;
import java.util.List;

/** The tasks under which the help lists the commands, in order. Each names its commands, or the first words of several. */
enum CommandGroup {
    ASK("Ask agents", "ask", "review", "demo", "agents", "run", "eval"),
    WATCH("Watch and steer a room", "web", "client", "room steer", "room edit", "room show", "room stop"),
    READ("Read the result", "room answer", "room report", "room verdict"),
    MANAGE("Find and tidy your rooms", "rooms", "usage", "room delete"),
    CONNECT("Connect your own agents", "init", "setup", "doctor", "skills", "personas", "mcp", "serve", "seat"),
    BY_HAND(
            "Hold a room by hand",
            "room new",
            "room claim",
            "room release",
            "room append",
            "room state",
            "room delta",
            "room wait",
            "room commands",
            "room ack"),
    MEND("Mend a log", "room check", "room repair"),
    SHELL("The command line", "completion", "shell"),
    HOST_SETUP(
            "Run the host",
            "host onboard",
            "host serve",
            "host status",
            "host doctor",
            "host reload",
            "host stop",
            "host config",
            "host service",
            "host uninstall"),
    HOST_CHAT(
            "Talk with the host's agents",
            "host chat",
            "host send",
            "host approvals",
            "host approve",
            "host deny",
            "host access"),
    HOST_AGENTS(
            "Look after the host's agents",
            "host last",
            "host usage",
            "host interrupt",
            "host reset",
            "host dispatcher",
            "host teammate",
            "host team"),
    HOST_WORK("Look after the host's work", "host inputs", "host cron", "host workflow");

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list.
    private final List<String> names;

    CommandGroup(String title, String... names) {
        this.title = title;
        this.names = List.of(names);
    }

    String title() {
        return title;
    }

    /** Returns those of the commands that belong to this group, in its order. */
    List<CommandSpec> select(List<CommandSpec> commands) {
        List<CommandSpec> selected = new ArrayList<>();
        for (String name : names) {
            for (CommandSpec command : commands) {
                if (command.name().equals(name) || command.name().startsWith(name + " ")) {
                    selected.add(command);
                }
            }
        }
        return selected;
    }
}
