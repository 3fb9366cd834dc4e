package dev.roomyx.run.history;

import static java.util.Objects.requireNonNullElseGet;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.Git;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.registry.RoomIds;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.RoomIndex;
import dev.roomyx.run.RunFormat;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import dev.roomyx.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Knows the rooms of a project and those of all projects, and finds one by its name. A name is an id, the stem of a log in a
 * folder of logs, or {@value #LAST}. Every call reads the files as they are then, and any number of threads may share it.
 */
public final class RoomFinder {
    /** The name of the project's room that was written to last. */
    public static final String LAST = "last";

    private static final Pattern ID = Pattern.compile("r-[a-z0-9]{6}");

    /** The stems that roomyx and its host make up. They are random, so they name the same room in every project. */
    private static final Pattern GENERATED_STEM = Pattern.compile("\\d{4}-\\d\\d-\\d\\d-(.*-)?\\w{4}|room-\\w{8}");

    private final Workspace workspace;
    private final Path workingDirectory;
    private final Path home;
    private final Path ownRegistry;
    private final Path homeRegistry;
    private final RoomIndex index;

    /** Creates a finder for the project of a working directory. The workspace's registry counts as one of that project's. */
    public RoomFinder(Workspace workspace, Path workingDirectory, Path home) {
        this.workspace = workspace;
        this.workingDirectory = workingDirectory;
        this.home = home;
        this.ownRegistry = workspace.registry().file();
        this.homeRegistry = ProjectLayout.in(home).registry();
        this.index = new RoomIndex(home);
    }

    /** Creates the finder of a command, with the registry that it was given, if any. */
    public static RoomFinder of(CommandEnvironment environment, @Nullable Path registry) {
        Path file = requireNonNullElseGet(registry, () -> new LogFolder(environment).registry());
        return new RoomFinder(environment.workspace(file), environment.workingDirectory(), environment.home());
    }

    Workspace workspace() {
        return workspace;
    }

    /** Returns the rooms of every project that has had a run, and those of this project. */
    public List<KnownRoom> all() {
        return scanEverything().rooms();
    }

    /**
     * Returns the rooms that a person sees in this project. They include those that were asked here before it had a folder of
     * its own, and those whose project is not known. A folder that is no project shows all the rooms of the home folder.
     */
    public List<KnownRoom> inProject() {
        Projects projects = new Projects();
        boolean showsHome = ownRegistry.equals(homeRegistry) && Git.workingTreeOf(projects.here) == null;
        return scanProject().rooms().stream()
                .filter(room -> (showsHome && room.registries().contains(homeRegistry))
                        || projects.isOwn(room)
                        || projects.of(room) == null)
                .toList();
    }

    /** Returns the rooms that an agent of this project may see, which are none that could be another project's. */
    public List<KnownRoom> ownedByProject() {
        return scanProject().rooms().stream().filter(new Projects()::isOwn).toList();
    }

    /** Returns the rooms that the workspace's registry has. */
    public List<KnownRoom> inRegistry() {
        return scanProject().rooms().stream()
                .filter(room -> room.registries().contains(ownRegistry))
                .toList();
    }

    /** Returns the project of a room, or {@code null} if that is not known. */
    @Nullable
    Path projectOf(KnownRoom room) {
        return new Projects().of(room);
    }

    /**
     * Returns the project's room that was written to last.
     *
     * @throws RoomyxException if it has none
     */
    public KnownRoom last() {
        return last("room", room -> true);
    }

    /** Like {@link #last}, among the reviews. A log that git tracks is left out, since it may have come with the change. */
    public KnownRoom lastReview(Git git) {
        Path tree = Git.workingTreeOf(FileNames.real(workingDirectory));
        return last(
                "review",
                room -> RunFormat.of(workspace.logs().open(room.log())) == RunFormat.REVIEW
                        && (tree == null || !git.tracks(tree, room.log())));
    }

    private KnownRoom last(String noun, Predicate<KnownRoom> wanted) {
        Projects projects = new Projects();
        return newestFirst(scanProject().rooms()).stream()
                .filter(room -> projects.here.equals(projects.of(room)))
                .filter(wanted)
                .findFirst()
                .orElseThrow(() -> new RoomyxException("There is no " + noun + " in " + projects.here
                        + ". Name one by its id, which `roomyx rooms history --all` shows, or by its log."));
    }

    /** Returns those of the rooms that have a log, with the one that was written to last first. */
    public static List<KnownRoom> newestFirst(List<KnownRoom> rooms) {
        return rooms.stream()
                .filter(KnownRoom::logExists)
                .map(room -> Map.entry(room, room.log().toFile().lastModified()))
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /**
     * Returns the room with this name, in whichever project. Returns {@code null} if there is none, and the name could be that
     * of a new file.
     *
     * @throws RoomyxException if it is {@value #LAST} or has the form of an id, and there is no such room
     */
    public @Nullable KnownRoom find(String name) {
        KnownRoom room = lookUp(name, any -> true);
        if (room == null && ID.matcher(name).matches()) {
            throw new RoomyxException("No room has the id " + name
                    + ". `roomyx rooms history --all` lists the rooms. For a file of that name, write ./" + name + ".");
        }
        return room;
    }

    /**
     * Opens the room that an agent has named, with its own registry.
     *
     * @throws RoomyxException if it is none of {@link #ownedByProject}
     */
    public Room openForAgent(String name, RoomService rooms) {
        KnownRoom room = lookUp(name, new Projects()::isOwn);
        if (room == null) {
            throw new RoomyxException(
                    "No room has the id \"" + name + "\". roomyx.rooms.list and roomyx.rooms.history give the ids.");
        }
        Workspace project = workspace.withRegistry(room.registry());
        return rooms.open(project, project.logs().open(room.log()));
    }

    /** Returns all that is known of a log. One that nothing lists counts as a room of the workspace's registry. */
    public KnownRoom describe(Path log) {
        RoomScan scan = scanEverything()
                .addRegistry(
                        ProjectLayout.find(FileNames.directoryOf(log), home).registry());
        KnownRoom listed = scan.roomOf(log);
        return scan.add(listed == null ? ownRegistry : listed.registry(), log);
    }

    /** Tries the cheap places first, since agents name a room on every turn. */
    private @Nullable KnownRoom lookUp(String name, Predicate<KnownRoom> allowed) {
        if (name.equals(LAST)) {
            return last();
        }
        Projects projects = new Projects();
        Predicate<KnownRoom> isListed = room -> room.isListedAs(name)
                || (room.stem().equals(name)
                        && room.isInAFolderOfLogs()
                        && (GENERATED_STEM.matcher(name).matches() || projects.isOwn(room)));
        Predicate<KnownRoom> isDerived = room ->
                ID.matcher(name).matches() && RoomIds.derivedFrom(room.log()).equals(name);
        List<Supplier<RoomScan>> places = List.of(
                () -> new RoomScan(workspace).addServed(ownRegistry, name),
                () -> new RoomScan(workspace)
                        .addIndexed(index.find(name).filter(entry -> Files.exists(entry.log())).stream()
                                .toList()),
                this::scanEverything);
        for (Supplier<RoomScan> place : places) {
            for (KnownRoom room : place.get().rooms()) {
                if (isListed.or(isDerived).and(allowed).test(room)) {
                    return room;
                }
            }
        }
        return null;
    }

    private RoomScan scanProject() {
        return scanOwnRegistries().addIndexed(index.entries());
    }

    private RoomScan scanEverything() {
        List<RoomIndex.Entry> entries = index.entries();
        RoomScan scan = scanOwnRegistries();
        entries.forEach(entry -> scan.addRegistry(entry.registry()));
        return scan.addIndexed(entries);
    }

    private RoomScan scanOwnRegistries() {
        return new RoomScan(workspace)
                .addRegistry(ownRegistry)
                .addRegistry(ProjectLayout.find(workingDirectory, home).registry())
                .addRegistry(homeRegistry);
    }

    /** Tells which project each room belongs to. It looks each folder up once, and is good for one call. */
    private final class Projects {
        private final Map<Path, Path> byFolder = new HashMap<>();
        private final Path here = around(workingDirectory);

        /** Goes by the project that a room remembers. If it has none, or that has moved, it goes by where the log is listed. */
        @Nullable
        Path of(KnownRoom room) {
            Path remembered = room.rememberedProject();
            if (remembered != null && Files.isDirectory(remembered)) {
                return around(remembered);
            }
            Path registry = room.registry();
            if (registry.equals(homeRegistry)) {
                return room.isInAFolderOfLogs() ? remembered : around(FileNames.directoryOf(room.log()));
            }
            if (registry.equals(ownRegistry) && !registry.endsWith(".roomyx/rooms/registry.json")) {
                return here;
            }
            return around(FileNames.directoryOf(registry));
        }

        /** Returns whether a room is this project's, or is listed by the workspace's registry, unless all projects share that. */
        boolean isOwn(KnownRoom room) {
            return (!ownRegistry.equals(homeRegistry) && room.registries().contains(ownRegistry))
                    || here.equals(of(room));
        }

        private Path around(Path folder) {
            return byFolder.computeIfAbsent(folder, key -> LogFolder.projectOf(key, home));
        }
    }
}
