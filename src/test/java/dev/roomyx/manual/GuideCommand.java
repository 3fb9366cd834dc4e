package dev.roomyx.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One command that a page of the manual shows. A page writes its commands like this:
 *
 * <ul>
 *   <li>In a {@code console} block, a command starts with {@code $}, and its {@link ShownOutput output} follows it.
 *   <li>An {@code sh} block has only commands, and their output is not compared.
 *   <li>A command goes on in the next line after a backslash or a pipe sign.
 *   <li>A command must succeed, unless it ends with the comment {@code # exits with 2}, or with another code.
 *   <li>A server ends with the comment {@code # keeps running}. It runs until the end of the page.
 *   <li>A block that cannot run in a test follows a line {@code <!-- not run: the reason -->}.
 * </ul>
 *
 * @param line the command as a shell gets it, with its comment
 * @param output what the page shows below the command
 * @param isRun false if the page exempts the command's block from being run
 */
record GuideCommand(String line, ShownOutput output, boolean isRun) {
    private static final Pattern BLOCK =
            Pattern.compile("(?ms)^(<!-- not run: [^\n]+ -->\n+)?```(console|sh)\n(.*?)^```$");
    private static final Pattern PROMPT = Pattern.compile("(?m)^\\$ ");
    private static final Pattern END_OF_COMMAND = Pattern.compile("(?<![\\\\|])\n");
    private static final Pattern EXIT_CODE = Pattern.compile("# exits with (\\d+)$");

    /** The commands of a page, in their order. */
    static List<GuideCommand> readAll(Path page) throws IOException {
        List<GuideCommand> commands = new ArrayList<>();
        for (MatchResult block : BLOCK.matcher(Files.readString(page)).results().toList()) {
            boolean isRun = block.group(1) == null;
            if (block.group(2).equals("sh")) {
                for (String line : END_OF_COMMAND.split(block.group(3))) {
                    commands.add(new GuideCommand(line, ShownOutput.ANYTHING, isRun));
                }
            } else {
                PROMPT.splitAsStream(block.group(3))
                        .filter(example -> !example.isEmpty())
                        .map(example -> END_OF_COMMAND.split(example, 2))
                        .forEach(parts -> commands.add(new GuideCommand(parts[0], new ShownOutput(parts[1]), isRun)));
            }
        }
        return commands;
    }

    int exitCode() {
        Matcher comment = EXIT_CODE.matcher(line);
        return comment.find() ? Integer.parseInt(comment.group(1)) : 0;
    }

    boolean keepsRunning() {
        return line.endsWith("# keeps running");
    }
}
