package dev.roomyx.cli;

import static java.util.Objects.requireNonNull;

import dev.roomyx.cli.binding.CommandSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The help texts that list commands: the common ones, those of one family such as {@code room}, or all. */
final class CommandListText {
    private static final List<String> COMMON_COMMANDS =
            List.of("ask", "review", "web", "demo", "agents", "init", "rooms history", "room answer", "usage");

    private static final String ABOUT_ROOMYX =
            "roomyx puts a question or a change to several AI agents, which check each other's work. Each such job is a room, and each agent has a seat in it.";

    private static final String ABOUT_THE_HOST =
            "The host is a server that keeps agents on call, so that you can give them work from a chat. You do not need it to ask or review. You write to an agent called a dispatcher, which may start teammates, or a team with a leader.";

    /** Explains the words that the commands of a family use, by the family's first word. */
    private static final Map<String, String> INTRODUCTIONS = Map.of(
            "room",
            "A room is the work of several agents on one question or change. Its messages are kept in a file, its log. You are its owner, and whatever writes the log is its dispatcher. Name a room as `last`, by its id, or by its log file.",
            "rooms",
            "Each question or review is kept as a room. These commands find rooms, and those of `roomyx room --help` act on one.",
            "seat",
            "A seat is one participant's place in a room. With `--seat <id>=outside`, you or an agent in another terminal take its turns, through these commands.",
            "skills",
            "The skill is a page of instructions that teaches your coding agent to use roomyx.",
            "host",
            ABOUT_THE_HOST);

    private CommandListText() {}

    /** The commands that most people need, on one screen of 80 by 24. */
    static String overview() {
        Map<String, String> commands = new LinkedHashMap<>();
        for (String name : COMMON_COMMANDS) {
            commands.put(
                    name,
                    requireNonNull(CommandCatalog.find(List.of(name.split(" ", -1))))
                            .description());
        }
        return new HelpLayout()
                .paragraph(ABOUT_ROOMYX)
                .paragraph("Usage: roomyx <command> [flags]")
                .examples(List.of(
                        "roomyx ask \"Which job queue for billing?\" --context docs/", "roomyx review --staged"))
                .list("Common commands", commands)
                .paragraph(
                        "`roomyx <command> --help` explains one. `roomyx help --all` lists them all, and `roomyx host --help` those that keep agents on call for a chat.")
                .toString();
    }

    /** Every command, grouped by task. */
    static String all() {
        HelpLayout text = new HelpLayout().paragraph(ABOUT_ROOMYX).paragraph("Usage: roomyx <command> [flags]");
        List<CommandSpec> commands = CommandCatalog.visible();
        for (CommandGroup group : CommandGroup.values()) {
            if (group == CommandGroup.HOST_SETUP) {
                text.paragraph(ABOUT_THE_HOST);
            }
            text.list(group.title(), descriptions(group.select(commands)));
        }
        return text.paragraph("`roomyx <command> --help` explains one. `roomyx --version` prints the version.")
                .toString();
    }

    /** The commands that begin with these words, such as {@code host team}, grouped by task. */
    static String family(String words) {
        HelpLayout text = new HelpLayout().paragraph("Usage: roomyx " + words + " <command> [flags]");
        text.paragraph(requireNonNull(INTRODUCTIONS.get(words.split(" ", -1)[0]), words));
        List<CommandSpec> commands = CommandCatalog.under(words);
        for (CommandGroup group : CommandGroup.values()) {
            text.list(group.title(), descriptions(group.select(commands)));
        }
        return text.paragraph("`roomyx " + words + " <command> --help` explains one.")
                .toString();
    }

    /** Returns the description of each command by its name, in order. */
    static Map<String, String> descriptions(List<CommandSpec> commands) {
        Map<String, String> descriptions = new LinkedHashMap<>();
        for (CommandSpec command : commands) {
            descriptions.put(command.name(), command.description());
        }
        return descriptions;
    }
}
