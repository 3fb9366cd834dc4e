package dev.roomyx.cli;

import dev.roomyx.cli.binding.ArgumentBinder;
import dev.roomyx.cli.binding.CommandSpec;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.process.OperatingSystem;
import dev.roomyx.text.DidYouMean;
import dev.roomyx.text.Resources;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.List;
import java.util.stream.IntStream;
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

    private int explain(List<String> arguments) {
        List<String> names =
                CommandCatalog.visible().stream().map(CommandSpec::name).toList();
        int depth = (int) IntStream.rangeClosed(1, arguments.size())
                .takeWhile(words -> names.stream()
                        .anyMatch(name -> name.startsWith(String.join(" ", arguments.subList(0, words)) + " ")))
                .count();
        String group = String.join(" ", arguments.subList(0, depth));
        List<String> typed = arguments.stream()
                .limit(depth + 1L)
                .filter(word -> !ArgumentBinder.asksForHelp(List.of(word)))
                .toList();
        String command = String.join(" ", typed);
        if (ArgumentBinder.asksForHelp(arguments) && command.equals(group)) {
            environment.print(HelpText.overview(group));
            return 0;
        }
        throw new RoomyxException((command.equals(group)
                        ? ""
                        : "Unknown command \"" + command + "\"." + DidYouMean.suggestion(command, names) + "\n\n")
                + HelpText.overview(group));
    }
}
