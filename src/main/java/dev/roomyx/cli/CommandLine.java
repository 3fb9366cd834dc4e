package dev.roomyx.cli;

import dev.roomyx.cli.binding.ArgumentBinder;
import dev.roomyx.cli.binding.CommandSpec;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.process.OperatingSystem;
import dev.roomyx.text.DidYouMean;
import dev.roomyx.text.Resources;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one command line. Only the commands that start a profile get a Spring context, because agents call the others on every turn. */
public final class CommandLine {
    private final CommandEnvironment environment;

    public CommandLine(CommandEnvironment environment) {
        this.environment = environment;
    }

    /** Returns the exit code. Every failure is reported on stderr, in words. */
    public int run(List<String> arguments) {
        int code = 1;
        try {
            requireIntactText(arguments);
            code = BootCommandLine.isMeant(arguments, environment)
                    ? new BootCommandLine(arguments, environment).run(this::dispatch)
                    : dispatch(arguments);
        } catch (RoomyxException e) {
            environment.out().flush();
            environment.note(e.getMessage());
        } catch (RuntimeException | OutOfMemoryError e) {
            environment.note(describeUnexpected(e));
            if (environment.variable("ROOMYX_DEBUG") != null) {
                e.printStackTrace(environment.err());
            }
        }
        return environment.out().checkError() ? 1 : code;
    }

    private static String describeUnexpected(Throwable failure) {
        // Memory may have run out on another thread, whose failure comes wrapped.
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                long heapMb = Runtime.getRuntime().maxMemory() >> 20;
                return "roomyx ran out of memory, at the limit of its heap of " + heapMb + " MB (" + cause.getMessage()
                        + "). Give it a smaller input, or a larger heap, as with ROOMYX_JAVA_OPTS=-Xmx" + 2 * heapMb
                        + "m.";
            }
        }
        return "roomyx failed unexpectedly: " + failure + ". Set ROOMYX_DEBUG=1 to see where.";
    }

    /** In a locale that is not UTF-8, the JVM has already replaced every other character in its arguments. */
    private static void requireIntactText(List<String> arguments) {
        for (String argument : arguments) {
            if (argument.indexOf('\uFFFD') >= 0 && !"UTF-8".equals(System.getProperty("sun.jnu.encoding"))) {
                throw new RoomyxException(
                        "An argument has characters that this locale cannot hold. Run bin/roomyx, or set LC_ALL=C.UTF-8.");
            }
        }
    }

    /** Runs a command, and throws what it fails with. */
    private int dispatch(List<String> arguments) {
        String first = arguments.isEmpty() ? "" : arguments.get(0);
        if (first.equals("--version") || first.equals("-v")) {
            environment.print(Resources.version());
            return 0;
        }
        if (first.equals("help")) {
            return dispatch(Stream.concat(arguments.stream().skip(1), Stream.of("--help"))
                    .toList());
        }
        CommandSpec spec = CommandCatalog.find(arguments);
        if (spec == null) {
            return explain(arguments);
        }
        List<String> words = arguments.subList(spec.words().size(), arguments.size());
        ArgumentBinder binder = new ArgumentBinder(spec.parameters());
        if (ArgumentBinder.asksForHelp(words) && !binder.mistakesHelpForValue(words)) {
            environment.print(HelpText.of(spec));
            return 0;
        }
        if (first.equals("host")) {
            OperatingSystem.requireNotWindows("The host");
        }
        List<@Nullable Object> values;
        try {
            values = binder.bind(words, environment);
        } catch (RoomyxException e) {
            throw new RoomyxException(e.getMessage() + "\nUsage: " + HelpText.usage(spec) + "  (--help says more)", e);
        }
        return spec.run(environment, values.iterator());
    }

    /** Answers arguments that are no command with a list of commands, or with the one that may have been meant. */
    private int explain(List<String> arguments) {
        int depth = 0;
        while (depth < arguments.size()
                && !arguments.get(depth).startsWith("-")
                && !CommandCatalog.under(String.join(" ", arguments.subList(0, depth + 1)))
                        .isEmpty()) {
            depth++;
        }
        String family = String.join(" ", arguments.subList(0, depth));
        List<String> rest = arguments.subList(depth, arguments.size());
        if (rest.isEmpty()) {
            throw new RoomyxException(commandList(family, false));
        }
        boolean beginsWithHelp =
                ArgumentBinder.asksForHelp(rest.subList(0, 1)) || rest.get(0).equals("--all");
        if (!beginsWithHelp || !ArgumentBinder.asksForHelp(rest)) {
            throw unknownCommand(family, rest.get(0));
        }
        environment.print(commandList(family, rest.contains("--all")));
        return 0;
    }

    private static String commandList(String family, boolean all) {
        if (!family.isEmpty()) {
            return CommandListText.family(family);
        }
        return all ? CommandListText.all() : CommandListText.overview();
    }

    private static RoomyxException unknownCommand(String family, String word) {
        String typed = (family + " " + word).strip();
        Set<String> known = CommandCatalog.completions().keySet();
        // A command's last word is often typed without those before it, as in `roomyx history`.
        List<String> withThatWord = known.stream()
                .filter(name -> name.startsWith(family) && name.endsWith(" " + word))
                .sorted(Comparator.comparing(name -> name.startsWith("host ")))
                .limit(3)
                .toList();
        String suggestion = withThatWord.isEmpty()
                ? DidYouMean.suggestion(
                        typed, known.stream().filter(name -> !name.isEmpty()).toList())
                : " Did you mean " + String.join(", or ", withThatWord) + "?";
        String list = family.isEmpty() ? "help --all" : family + " --help";
        return new RoomyxException(
                "Unknown command \"" + typed + "\"." + suggestion + "\n`roomyx " + list + "` lists the commands.");
    }
}
