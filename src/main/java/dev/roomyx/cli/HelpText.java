package dev.roomyx.cli;

import static java.util.stream.Collectors.joining;

import dev.roomyx.cli.binding.CommandSpec;
import dev.roomyx.cli.binding.ParameterSpec;
import dev.roomyx.text.DisplayWidth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The help texts, made from the commands' annotations. */
final class HelpText {
    private static final int WIDTH = 100;

    private HelpText() {}

    /** The commands that begin with the words {@code prefix}, or with an empty one all, grouped by task. */
    static String overview(String prefix) {
        List<CommandSpec> commands = CommandCatalog.visible().stream()
                .filter(spec -> prefix.isEmpty() || spec.name().startsWith(prefix + " "))
                .toList();
        int nameWidth =
                commands.stream().mapToInt(spec -> spec.name().length()).max().orElse(0);
        StringBuilder text = new StringBuilder(
                "roomyx lets AI agents debate toward a decision in a room that you watch and steer.\n\nUsage: roomyx <command> [flags]\n");
        for (CommandGroup group : CommandGroup.values()) {
            String rows = commands.stream()
                    .filter(spec -> CommandGroup.of(spec) == group)
                    .sorted(Comparator.comparingInt(group::placeOf))
                    .map(spec -> "  " + DisplayWidth.pad(spec.name(), nameWidth) + "  " + spec.description() + "\n")
                    .collect(joining());
            if (!rows.isEmpty()) {
                text.append('\n').append(group.title()).append(":\n").append(rows);
            }
        }
        return text
                + "\n`roomyx <command> --help` explains one, and `roomyx --version` prints the version.\nNew here? Try `roomyx demo`.";
    }

    static String usage(CommandSpec spec) {
        StringBuilder usage = new StringBuilder("roomyx " + spec.name());
        boolean hasFlags = false;
        for (ParameterSpec parameter : spec.parameters()) {
            if (parameter.isRequired()) {
                usage.append(' ').append(parameter.usage());
            } else if (parameter.isPositional()) {
                usage.append(" [").append(parameter.usage()).append(']');
            } else {
                hasFlags = true;
            }
        }
        return usage + (hasFlags ? " [flags]" : "");
    }

    static String of(CommandSpec spec) {
        List<List<String>> rows = new ArrayList<>(spec.parameters().stream()
                .map(parameter -> List.of("  " + parameter.usage(), parameter.description()))
                .toList());
        rows.add(List.of("  -h, --help", "Show this help."));
        String text = (spec.description() + " " + spec.help()).strip();
        return "Usage: " + usage(spec) + "\n\n"
                + DisplayWidth.wrap(text, WIDTH).stream()
                        .map(row -> text.substring(row.start(), row.end()))
                        .collect(joining("\n"))
                + "\n\n" + DisplayWidth.table(rows).stripTrailing();
    }
}
