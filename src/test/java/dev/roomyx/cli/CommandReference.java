package dev.roomyx.cli;

import static java.util.stream.Collectors.joining;

import dev.roomyx.cli.binding.CommandSpec;
import dev.roomyx.cli.binding.ParameterSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes the sections of {@code docs/commands.md}: each command's help, in the order of {@code help --all}, and then the shared flags. */
final class CommandReference {
    private CommandReference() {}

    static String markdown() {
        StringBuilder page = new StringBuilder();
        for (CommandGroup group : CommandGroup.values()) {
            List<CommandSpec> commands = group.select(CommandCatalog.visible());
            List<String> sharedByAll = new ArrayList<>(sharedHeadings(commands.get(0)));
            commands.forEach(command -> sharedByAll.retainAll(sharedHeadings(command)));
            page.append("\n## ")
                    .append(group.title())
                    .append('\n')
                    .append(links("Each of these also takes", sharedByAll));
            for (CommandSpec command : commands) {
                List<String> headings = new ArrayList<>(sharedHeadings(command));
                headings.removeAll(sharedByAll);
                page.append(section(command.name(), withoutSharedFlags(command)))
                        .append(links("It also takes", headings));
            }
        }
        page.append("\n## Shared flags\n");
        sharedFlags().forEach((heading, flags) -> page.append(section(heading, new HelpLayout().list("Flags", flags))));
        return page.toString();
    }

    private static HelpLayout withoutSharedFlags(CommandSpec command) {
        List<ParameterSpec> own = HelpText.otherFlags(command).stream()
                .filter(flag -> !flag.isShared())
                .toList();
        return HelpText.beginning(command).list(HelpText.OTHER_FLAGS, HelpText.descriptions(own));
    }

    private static Map<String, Map<String, String>> sharedFlags() {
        Map<String, Map<String, String>> byHeading = new LinkedHashMap<>();
        CommandCatalog.visible().stream()
                .flatMap(command -> command.parameters().stream())
                .filter(ParameterSpec::isShared)
                .forEach(flag -> byHeading
                        .computeIfAbsent(headingOf(flag), heading -> new LinkedHashMap<>())
                        .put(flag.usage(), flag.description()));
        return byHeading;
    }

    private static List<String> sharedHeadings(CommandSpec command) {
        return HelpText.otherFlags(command).stream()
                .filter(ParameterSpec::isShared)
                .map(CommandReference::headingOf)
                .distinct()
                .toList();
    }

    private static String headingOf(ParameterSpec flag) {
        return flag.heading().isEmpty() ? flag.name() : flag.heading();
    }

    private static String section(String heading, HelpLayout text) {
        return "\n### " + heading + "\n\n```text\n" + text + "\n```\n";
    }

    private static String links(String start, List<String> headings) {
        if (headings.isEmpty()) {
            return "";
        }
        return headings.stream()
                .map(heading ->
                        "[" + heading + "](#" + heading.toLowerCase(Locale.ROOT).replace(' ', '-') + ")")
                .collect(joining(", ", "\n" + start + " these shared flags: ", ".\n"));
    }
}
