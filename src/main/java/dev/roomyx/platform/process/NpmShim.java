package dev.roomyx.platform.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code .cmd} file that npm wrote would run. Starting that directly keeps {@code cmd.exe} from reading the
 * arguments. {@code cmd.exe} cannot pass quotes, {@code %} or line breaks on as text.
 *
 * @param interpreter the program of the script's {@code #!} line, such as {@code node}; {@code null} if the target is a program
 * @param options the interpreter's options in that line
 * @param target the script or the program
 */
record NpmShim(@Nullable String interpreter, List<String> options, Path target) {
    private static final int MAX_BYTES = 8 << 10;

    /** The lines that come before the command. A file with any other line is somebody's own script, and must be run. */
    private static final Pattern PREAMBLE_LINE = Pattern.compile(String.join(
            "|",
            "@ECHO off",
            "GOTO start",
            ":find_dp0",
            "SET dp0=%~dp0",
            "EXIT /b",
            ":start",
            "SETLOCAL",
            "CALL :find_dp0",
            "IF EXIST \"%dp0%\\\\[\\w.-]+\" \\(",
            "SET \"_prog=(%dp0%\\\\)?[\\w.-]+\"",
            "\\) ELSE \\(",
            "SET PATHEXT=%PATHEXT:;\\.JS;=;%",
            "\\)"));

    private static final Pattern INTERPRETER = Pattern.compile("SET \"_prog=([\\w.-]+)\"");
    private static final String TARGET = "\"%dp0%\\\\(?<target>[^\"%]+)\" +%\\*";
    private static final Pattern RUN_PROGRAM = Pattern.compile(TARGET);
    private static final Pattern RUN_SCRIPT =
            Pattern.compile("endLocal & goto #_undefined_# 2>NUL \\|\\| title %COMSPEC% & "
                    + "(set PATHEXT=%PATHEXT:;\\.JS;=;% & )?\"%_prog%\" (?<options>[^%&|<>^]*?) " + TARGET);

    /** Reads a batch file. Returns {@code null} if it is not one of npm's, or has been edited. */
    static @Nullable NpmShim read(Path file) throws IOException {
        if (Files.size(file) > MAX_BYTES) {
            return null;
        }
        String text = new String(Files.readAllBytes(file), UTF_8);
        List<String> lines =
                text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
        if (lines.isEmpty()
                || !lines.subList(0, lines.size() - 1).stream().allMatch(PREAMBLE_LINE.asMatchPredicate())) {
            return null;
        }
        String command = lines.get(lines.size() - 1);
        Matcher program = RUN_PROGRAM.matcher(command);
        if (program.matches()) {
            return new NpmShim(null, List.of(), targetOf(file, program));
        }
        Matcher script = RUN_SCRIPT.matcher(command);
        Matcher interpreter = INTERPRETER.matcher(text);
        if (script.matches() && interpreter.find()) {
            List<String> options = WindowsCommandLine.split(script.group("options"));
            return new NpmShim(interpreter.group(1), options, targetOf(file, script));
        }
        return null;
    }

    private static Path targetOf(Path shim, Matcher command) {
        return shim.resolveSibling(command.group("target").replace('\\', '/')).normalize();
    }
}
