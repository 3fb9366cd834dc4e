package dev.roomyx.cli.room;

import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Writes paths for the commands that a hint offers. */
final class ShellPaths {
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:@%+=,-]+");

    private ShellPaths() {}

    /** A path as it can be pasted into a shell in the working directory. */
    static String shellWord(Path file, CommandEnvironment environment) {
        Path here = environment.workingDirectory();
        String path = (file.startsWith(here) ? here.relativize(file) : file).toString();
        String unlikeAFlag = path.startsWith("-") ? "./" + path : path;
        return PLAIN_WORD.matcher(unlikeAFlag).matches() ? unlikeAFlag : "'" + unlikeAFlag.replace("'", "'\\''") + "'";
    }
}
