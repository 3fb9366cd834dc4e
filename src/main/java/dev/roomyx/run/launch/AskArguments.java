package dev.roomyx.run.launch;

import dev.roomyx.install.Machine;
import java.util.ArrayList;
import java.util.List;

/** Makes the {@code ask} command line for a caller that must stay inside the project. */
final class AskArguments {
    private AskArguments() {}

    /** Returns a list to which the caller may add. The {@code files} become every seat's context. */
    static List<String> of(String question, List<String> options, List<String> files, boolean quick, Machine machine) {
        List<String> arguments = new ArrayList<>(List.of("ask", "--goal=" + question));
        options.forEach(option -> arguments.add("--option=" + option));
        ProjectFiles.resolve(files, machine).forEach(file -> arguments.add("--context=" + file));
        if (quick) {
            arguments.add("--quick");
        }
        return arguments;
    }
}
