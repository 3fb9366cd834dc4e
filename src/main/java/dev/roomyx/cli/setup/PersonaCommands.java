package dev.roomyx.cli.setup;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.PersonaLibrary;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.text.DisplayWidth;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The commands for the persona library. */
public final class PersonaCommands {
    private final CommandEnvironment environment;

    PersonaCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "personas",
            description = "Copy the bundled personas into the project, to edit them.",
            help = "A persona is a standing instruction that --persona gives to a seat. Files that exist are kept.")
    void install(
            @Option(description = "Copy it into this directory instead.") @Nullable Path target,
            @Option(description = "Copy it into your home directory instead.") boolean global,
            @Option(description = "Move the directory aside first, and copy everything.") boolean force) {
        if (target != null && global) {
            throw new RoomyxException("Give --target or --global, not both.");
        }
        Path directory = target != null ? target : defaultDirectory(global);
        if (force
                && (environment.workingDirectory().startsWith(directory)
                        || environment.home().startsWith(directory))) {
            throw new RoomyxException("--force would move " + directory
                    + " aside, which holds your working or home directory. Choose a folder of its own.");
        }
        PersonaLibrary.Installed result = PersonaLibrary.install(directory, force, environment.clock());
        if (result.movedTo() != null) {
            environment.print("The earlier library was moved to " + result.movedTo());
        }
        environment.print(result.written() + " file(s) written to " + directory);
        if (result.skipped() > 0) {
            environment.print(
                    result.skipped() + " file(s) skipped, because they exist. --force replaces them, with a backup.");
        }
    }

    @Command(
            name = {"personas", "list"},
            description = "List the personas, which are instructions for a seat.",
            help = "It covers the project's, your own and the bundled ones.")
    void list() {
        List<List<String>> rows = library().list().stream()
                .map(entry -> List.of(SafeText.line(entry.name()), entry.source(), summary(entry)))
                .toList();
        environment.out().print(DisplayWidth.table(rows));
    }

    private static String summary(PersonaLibrary.Entry entry) {
        try {
            return DisplayWidth.truncate(entry.summary(), 80);
        } catch (RoomyxException e) {
            return SafeText.line(e.getMessage());
        }
    }

    @Command(
            name = {"personas", "show"},
            description = "Print one persona.")
    void show(@Argument(index = 0, description = "A name from the list, or a part that only one has.") String name) {
        environment.print(library().find(name).text().get().stripTrailing());
    }

    private Path defaultDirectory(boolean global) {
        ProjectLayout owner = global ? ProjectLayout.privateIn(environment.home()) : environment.project();
        return PersonaLibrary.directoryOf(owner);
    }

    private PersonaLibrary library() {
        return new PersonaLibrary(environment.project(), environment.home());
    }
}
