package dev.roomyx.run;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.catalog.AgentRuntimeResolver;
import dev.roomyx.error.SettingNames;
import dev.roomyx.platform.git.Git;
import dev.roomyx.platform.process.PortableFiles;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Where a run is asked for.
 *
 * @param variables the environment of the seats' agents, with their keys
 * @param notes takes what the user should know, a line at a time
 * @param names what the notes call the settings that they advise on
 */
public record RunEnvironment(
        Path workingDirectory, Path home, Map<String, String> variables, Consumer<String> notes, SettingNames names) {
    /** Creates an environment whose notes name flags. */
    public RunEnvironment(Path workingDirectory, Path home, Map<String, String> variables, Consumer<String> notes) {
        this(workingDirectory, home, variables, notes, SettingNames.FLAGS);
    }

    /** Returns the environment of a command, whose notes go to stderr. */
    public static RunEnvironment of(CommandEnvironment command) {
        return new RunEnvironment(command.workingDirectory(), command.home(), command.variables(), command::note);
    }

    /** Returns the same environment in another working directory. */
    public RunEnvironment in(Path directory) {
        return new RunEnvironment(directory, home, variables, notes, names);
    }

    /** Returns the same environment, with its notes going elsewhere. */
    public RunEnvironment withNotes(Consumer<String> other) {
        return new RunEnvironment(workingDirectory, home, variables, other, names);
    }

    /** Returns the same environment, with its notes calling the settings by other names. */
    public RunEnvironment withNames(SettingNames other) {
        return new RunEnvironment(workingDirectory, home, variables, notes, other);
    }

    /** Returns the nearest {@code .roomyx} folder, or the one that the working directory would have. */
    public ProjectLayout project() {
        return ProjectLayout.find(workingDirectory, home);
    }

    /** Returns the folder that a room started here belongs to: the git working tree, else the project's root. */
    public Path projectRoot() {
        return LogFolder.projectOf(workingDirectory, home);
    }

    /** Makes roomyx's folder in the home directory owner-only, if a file is to be written below it. */
    public void protectHomeFor(Path file) {
        if (file.startsWith(ProjectLayout.in(home).directory())) {
            ProjectLayout.privateIn(home);
        }
    }

    AgentRuntimeResolver agents(Surroundings surroundings) {
        return AgentRuntimeResolver.of(home, surroundings);
    }

    Git git() {
        return new Git(variables);
    }

    void note(String line) {
        notes.accept(SafeText.line(line));
    }

    String shellWord(Path file) {
        return PortableFiles.asShellWord(file, workingDirectory);
    }
}
