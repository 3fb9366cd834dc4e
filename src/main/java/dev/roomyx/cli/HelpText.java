package dev.roomyx.cli;

import dev.roomyx.cli.binding.CommandSpec;
import dev.roomyx.cli.binding.ParameterSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The help of one command, made from its annotations. */
final class HelpText {
    static final String OTHER_FLAGS = "Other flags";

    private HelpText() {}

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

    /** The whole help: what most people need, then the other flags, and then the commands that begin with this one. */
    static String of(CommandSpec spec) {
        Map<String, List<ParameterSpec>> byHeading = new LinkedHashMap<>();
        byHeading.put(OTHER_FLAGS, new ArrayList<>());
        for (ParameterSpec flag : otherFlags(spec)) {
            String heading = flag.heading().isEmpty() ? OTHER_FLAGS : flag.heading();
            byHeading.computeIfAbsent(heading, key -> new ArrayList<>()).add(flag);
        }
        HelpLayout text = beginning(spec);
        for (Map.Entry<String, List<ParameterSpec>> section : byHeading.entrySet()) {
            Map<String, String> rows = descriptions(section.getValue());
            if (section.getKey().equals(OTHER_FLAGS)) {
                rows.put("-h, --help", "Show this help.");
            }
            text.list(section.getKey(), rows);
        }
        return text.list("Related commands", CommandListText.descriptions(CommandCatalog.subcommandsOf(spec)))
                .toString();
    }

    /** The usage, the description, the examples, the arguments and the common flags. */
    static HelpLayout beginning(CommandSpec spec) {
        List<ParameterSpec> arguments = new ArrayList<>();
        for (ParameterSpec parameter : spec.parameters()) {
            if (parameter.isPositional()) {
                arguments.add(parameter);
            }
        }
        return new HelpLayout()
                .paragraph("Usage: " + usage(spec))
                .paragraph((spec.description() + " " + spec.help()).strip())
                .examples(spec.examples())
                .list("Arguments", descriptions(arguments))
                .list("Common flags", descriptions(commonFlags(spec)));
    }

    private static List<ParameterSpec> commonFlags(CommandSpec spec) {
        List<ParameterSpec> flags = new ArrayList<>();
        for (ParameterSpec parameter : spec.parameters()) {
            if (isCommon(parameter, spec)) {
                flags.add(parameter);
            }
        }
        flags.sort(Comparator.comparingInt(flag -> spec.commonFlags().indexOf(flag.name())));
        return flags;
    }

    /** The flags that the {@link #beginning} leaves out. */
    static List<ParameterSpec> otherFlags(CommandSpec spec) {
        List<ParameterSpec> flags = new ArrayList<>();
        for (ParameterSpec parameter : spec.parameters()) {
            if (!parameter.isPositional() && !isCommon(parameter, spec)) {
                flags.add(parameter);
            }
        }
        return flags;
    }

    private static boolean isCommon(ParameterSpec parameter, CommandSpec spec) {
        if (spec.commonFlags().isEmpty()) {
            return !parameter.isPositional() && !parameter.isShared();
        }
        return spec.commonFlags().contains(parameter.name());
    }

    /** Returns the description of each parameter by its usage, in order. */
    static Map<String, String> descriptions(List<ParameterSpec> parameters) {
        Map<String, String> descriptions = new LinkedHashMap<>();
        for (ParameterSpec parameter : parameters) {
            descriptions.put(parameter.usage(), parameter.description());
        }
        return descriptions;
    }
}
