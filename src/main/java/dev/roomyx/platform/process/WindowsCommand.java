package dev.roomyx.platform.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Rewrites a command for {@link ProcessBuilder} on Windows, so that the program gets each argument as it is.
 *
 * <p>Windows runs a batch file through {@code cmd.exe}, which expands variables in the arguments and runs what follows a quote
 * and an ampersand. No quoting prevents all of that. So an {@link NpmShim} is replaced by what it would run, and any other batch
 * file is given only arguments that are harmless.
 */
final class WindowsCommand {
    private static final Pattern UNSAFE_FOR_CMD = Pattern.compile("[\"%!^&|<>\\p{Cntrl}]");
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:\\\\@+-]+");

    private WindowsCommand() {}

    /**
     * Returns the words to give to {@link ProcessBuilder}.
     *
     * @param path the value of {@code PATH} for the process
     * @throws IOException if the program is not to be found, or cannot be given these arguments
     */
    static List<String> prepare(List<String> command, String path) throws IOException {
        Path program = locate(command.get(0), path);
        List<String> arguments = command.subList(1, command.size());
        NpmShim shim = ProgramFinder.isBatchFile(program) ? NpmShim.read(program) : null;
        if (shim == null) {
            return withArguments(program, arguments);
        }
        String interpreter = shim.interpreter();
        if (interpreter == null) {
            return withArguments(shim.target(), arguments);
        }
        List<String> all = new ArrayList<>(shim.options());
        all.add(shim.target().toString());
        all.addAll(arguments);
        Path besideShim = program.resolveSibling(interpreter + ".exe");
        return withArguments(Files.isRegularFile(besideShim) ? besideShim : locate(interpreter, path), all);
    }

    /** Windows itself would look for a plain name in the working directory first. */
    private static Path locate(String program, String path) throws IOException {
        if (Path.of(program).getParent() != null) {
            return Path.of(program);
        }
        Path found = ProgramFinder.onPath(program, path, OperatingSystem.WINDOWS);
        if (found == null) {
            throw new IOException(program + " is not on PATH");
        }
        return found;
    }

    private static List<String> withArguments(Path program, List<String> arguments) throws IOException {
        boolean isBatchFile = ProgramFinder.isBatchFile(program);
        if (isBatchFile) {
            requireSafeForCmd(program.toString(), "its path");
        }
        List<String> words = new ArrayList<>(List.of(program.toString()));
        for (String argument : arguments) {
            words.add(isBatchFile ? forBatchFile(argument, words.size()) : forExecutable(argument));
        }
        return words;
    }

    private static String forBatchFile(String argument, int position) throws IOException {
        // The argument itself is not shown, since it may hold a secret.
        requireSafeForCmd(argument, "argument " + position);
        return PLAIN_WORD.matcher(argument).matches() ? argument : WindowsCommandLine.quote(argument);
    }

    private static void requireSafeForCmd(String text, String what) throws IOException {
        if (UNSAFE_FOR_CMD.matcher(text).find()) {
            throw new UnsafeArgumentException(
                    "it is a batch file, and " + what + " has a line break or one of \" % ! ^ & | < >,"
                            + " which cmd.exe would not pass on as text. Install the program with npm, or name its .exe");
        }
    }

    /**
     * By default the JDK puts quotes around spaces, but loses the quotes that an argument holds. It passes on unchanged an
     * argument that is in quotes already. In its strict mode it escapes inner quotes itself, but still loses an outer pair.
     */
    private static String forExecutable(String argument) throws IOException {
        if (!argument.contains("\"")) {
            return argument;
        }
        if (!"false".equalsIgnoreCase(System.getProperty("jdk.lang.Process.allowAmbiguousCommands"))) {
            return WindowsCommandLine.quote(argument);
        }
        if (argument.startsWith("\"") && argument.endsWith("\"")) {
            throw new UnsafeArgumentException(
                    "an argument in quotes cannot be passed while jdk.lang.Process.allowAmbiguousCommands is false");
        }
        return argument;
    }
}
