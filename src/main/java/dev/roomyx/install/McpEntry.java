package dev.roomyx.install;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.process.ProgramFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The management server's entry in one agent's settings.
 *
 * @param agentInstalled whether there is a sign of the agent, apart from the file
 */
record McpEntry(String label, Path file, boolean agentInstalled, McpSettings format) {

    /** The entries of all the supported agents, whether or not they are in use. */
    static List<McpEntry> all(Machine machine) {
        Path here = machine.workingDirectory();

        return List.of(
                new McpEntry(
                        "MCP, Claude Code", here.resolve(".mcp.json"), hasClaudeCode(machine), new JsonSettings(false)),
                in("MCP, Cursor", here.resolve(".cursor/mcp.json"), new JsonSettings(false)),
                in("MCP, Codex, project", here.resolve(".codex/config.toml"), new TomlSettings()),
                new McpEntry(
                        "MCP, Codex, machine",
                        machine.folderOf("codex").resolve("config.toml"),
                        machine.hasFolderOf("codex"),
                        new TomlSettings()),
                in("MCP, Gemini CLI, project", here.resolve(".gemini/settings.json"), new JsonSettings(true)),
                new McpEntry(
                        "MCP, Gemini CLI, machine",
                        machine.folderOf("gemini").resolve("settings.json"),
                        machine.hasFolderOf("gemini"),
                        new JsonSettings(true)));
    }

    private static boolean hasClaudeCode(Machine machine) {
        return ProgramFinder.onPath("claude", machine.path()) != null
                || machine.hasFolderOf("claude")
                || Files.exists(machine.workingDirectory().resolve(".claude"));
    }

    private static McpEntry in(String label, Path file, McpSettings format) {
        return new McpEntry(label, file, Files.exists(FileNames.directoryOf(file)), format);
    }

    boolean isInUse() {
        return Files.exists(file) || agentInstalled;
    }

    /**
     * The command of the roomyx entry: {@code null} if the file has no entry, and empty if the entry has no command.
     */
    @Nullable
    String command() {
        return parsed(format::commandIn);
    }

    /** Adds the entry, unless there is one. Returns whether it did. */
    boolean add(List<String> command) {
        if (command() != null) {
            return false;
        }
        UserFiles.replace(file, requireNonNull(parsed(text -> format.withEntry(text, command))));
        return true;
    }

    /** Applies {@code use} to the file's text, and names the file in any error. */
    private @Nullable String parsed(Function<String, @Nullable String> use) {
        String text = UserFiles.read(file);
        try {
            return use.apply(text);
        } catch (RoomyxException e) {
            throw new RoomyxException(
                    file.getFileName() + " was left as it is, because " + e.getMessage()
                            + ". Mend it and run `roomyx init` again.",
                    e);
        }
    }
}
