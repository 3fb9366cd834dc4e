package dev.roomyx.cli;

import static java.util.stream.Collectors.joining;

import dev.roomyx.cli.binding.CommandSpec;
import dev.roomyx.cli.binding.ParameterSpec;
import dev.roomyx.text.DisplayWidth;
import java.util.ArrayList;
import java.util.List;

/** The help texts, made from the commands' annotations. */
final class HelpText {
    private static final int WIDTH = 100;

    private HelpText() {}

    /** The commands that begin with {@code group}; for an empty one, all. */
    static String overview(String group) {
        List<List<String>> rows = CommandCatalog.visible().stream()
                .filter(spec -> group.isEmpty() || spec.name().startsWith(group + " "))
                .map(spec -> List.of("  " + spec.name(), spec.description()))
                .toList();
        return "roomyx lets AI agents debate toward a decision in a room that you watch and steer.\n\nUsage: roomyx <command> [flags]\n\n"
                + DisplayWidth.table(rows)
                + "\n`roomyx <command> --help` explains one, and `roomyx --version` prints the version.\nNew here? Try `roomyx demo`.";
    }

    static String usage(CommandSpec spec) {
        List<ParameterSpec> parameters = spec.parameters();
        return "roomyx " + spec.name()
                + parameters.stream()
                        .filter(ParameterSpec::isRequired)
                        .map(parameter -> " " + parameter.usage())
                        .collect(joining())
                + (parameters.stream().allMatch(ParameterSpec::isRequired) ? "" : " [flags]");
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
