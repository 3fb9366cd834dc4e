package dev.roomyx.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.agent.ChildProcessLedger;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.catalog.AgentRuntimeResolver;
import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.debate.DebateFormat;
import dev.roomyx.debate.RunLimits;
import dev.roomyx.debate.SeatFactory;
import dev.roomyx.debate.seat.AgentSeatFactory;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Person;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.platform.git.Git;
import dev.roomyx.platform.git.GitExcludes;
import dev.roomyx.registry.AccessToken;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.run.ActiveRun;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.PrivateRoomFiles;
import dev.roomyx.run.RunFormat;
import dev.roomyx.run.RunSpecFile;
import dev.roomyx.run.context.ContextReader;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.OwnerWords;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prepares one run of {@code run}, {@code ask} or {@code review}. Everything is checked before anything is written or
 * any model is called.
 */
final class RunSession {
    /**
     * What the command line says about the room. On an existing log, the log's own goal and roster stand.
     *
     * @param roster the participants as they were typed, or {@code null} for the default ones
     */
    record RoomFlags(Path log, GoalEdit goal, @Nullable String roster, List<Person> defaultRoster) {

        /** The flags of a debate. */
        RoomFlags(Path log, GoalEdit goal, @Nullable String roster) {
            this(log, goal, roster, AgentSeatFactory.DEFAULT_ROSTER);
        }
    }

    private final CommandEnvironment environment;
    private final RoomService rooms;
    private final RoomFlags flags;
    private final boolean exists;
    private final Roster seated;
    private final ProjectSettings project;
    private final RunLimits limits;
    private final ChildProcessLedger children;
    private final AgentRuntimeResolver agents;

    /** Checks the room and the bounds. */
    RunSession(
            CommandEnvironment environment,
            RoomService rooms,
            RoomFlags flags,
            RunFlags.Limits bounds,
            ProjectSettings project) {
        this.environment = environment;
        this.rooms = rooms;
        this.flags = flags;
        this.exists = Files.exists(flags.log());
        this.seated = exists
                ? existingRoster(environment.open(rooms, flags.log()), flags.goal(), flags.roster())
                : newRoster(flags);
        if (seated.size() < 2) {
            throw new RoomyxException("A run needs at least two participants, since nobody scores their own pitch.");
        }
        this.project = project;
        if (exists) {
            noteOtherProject();
        }
        for (String key : project.defaults().misplacedKeys()) {
            environment.note("Warning: \"" + key + "\" in " + environment.shellWord(project.config())
                    + " has no effect. Seats and bounds go under \"rooms\".");
        }
        this.limits = bounds.limits(project.defaults().limits());
        this.children = new ChildProcessLedger(SidecarFile.CHILDREN.of(flags.log()));
        this.agents =
                AgentRuntimeResolver.of(environment.home(), new Surroundings(environment.variables(), children::track));
    }

    private void noteOtherProject() {
        Path remembered = new RunSpecFile(flags.log()).readProject();
        if (remembered != null
                && !remembered.equals(LogFolder.projectOf(environment.workingDirectory(), environment.home()))) {
            environment.note(SafeText.line("Note: this room was started in another project, " + remembered + "."));
        }
    }

    private static Roster newRoster(RoomFlags flags) {
        GoalEdit goal = flags.goal();
        String roster = flags.roster();
        if (goal.statement() == null) {
            throw new RoomyxException("There is no such log yet, so --goal is required.");
        }
        List<Person> people = roster == null ? flags.defaultRoster() : Roster.parse(roster);
        new Roster(List.of()).checkNewcomers(people);
        // This refuses a bar that makes no sense before any agent is looked for.
        goal.create(people.size());
        return new Roster(people);
    }

    /** Repeating the command that started a room continues it. Other values would be ignored, so the user is told. */
    private Roster existingRoster(Room room, GoalEdit goal, @Nullable String roster) {
        try (LogSnapshot log = room.log().snapshot()) {
            RoomState first = log.firstState();
            boolean same = OwnerWords.withoutKeys(goal)
                            .applyTo(first.goal(), 0)
                            .equals(new GoalEdit(null, null, null, null, null, null).applyTo(first.goal(), 0))
                    && (roster == null
                            || Roster.parse(roster).equals(first.roster().people()));
            if (!same) {
                environment.note("Warning: " + room.log().path()
                        + " exists, and continues with its own goal, bar and roster. `roomyx room edit` changes them.");
            }
            return log.state().roster();
        }
    }

    /** The settings of the room's last run, or {@code null} if it has had none. */
    @Nullable
    SeatSettings lastSettings() {
        return exists ? new RunSpecFile(flags.log()).read() : null;
    }

    /** The seats' settings: those that the flags give, and for the rest those of the last run, the project or the agent CLIs. */
    SeatSettings settings(RunFlags.Casting casting) {
        return casting.settings(seated, earlierSettings(casting), agents::onPath, project.personas(), environment);
    }

    /** The settings of the room's last run, or else the project's, of which the user is told since they cost money. */
    private SeatSettings earlierSettings(RunFlags.Casting casting) {
        SeatSettings last = lastSettings();
        if (last != null) {
            return last;
        }
        SeatSettings configured = project.defaults().settingsFor(seated);
        List<String> refs = Stream.concat(configured.agents().stream(), configured.seats().values().stream())
                .distinct()
                .toList();
        if (casting.agent() == null && !refs.isEmpty()) {
            environment.note(SafeText.line("Seating " + String.join(" and ", refs) + ", as "
                    + environment.shellWord(project.config()) + " says."));
        }
        return configured;
    }

    /** Like {@link #settings}, but with no agent CLI it looks for a model server too. */
    SeatSettings settingsWithAnyAgent(RunFlags.Casting casting) {
        SeatSettings settings =
                casting.settings(seated, earlierSettings(casting), this::findAgents, project.personas(), environment);
        return checkContextSize(settings);
    }

    /** Refuses settings whose context is too large in all. */
    static SeatSettings checkContextSize(SeatSettings settings) {
        long bytes = settings.context().stream()
                .mapToLong(text -> text.text().getBytes(UTF_8).length)
                .sum();
        if (bytes > ContextReader.LIMIT_MIB << 20) {
            throw new RoomyxException(
                    "The context is past the limit of " + ContextReader.LIMIT_MIB + " MiB in all. Name fewer files.");
        }
        return settings;
    }

    /** The most rounds that a run without {@code --max-rounds} holds in this project. */
    long defaultRounds() {
        return project.defaults().limits().rounds();
    }

    /** Refuses to hold a debate in the log of a review. */
    void requireDebate() {
        if (exists && RunFormat.planOf(rooms.open(flags.log()).log()) != null) {
            throw new RoomyxException(flags.log() + " is a review. Go on with it by `roomyx review --continue --log "
                    + environment.shellWord(flags.log()) + "`.");
        }
    }

    private List<String> findAgents() {
        List<String> found = agents.findAvailable();
        environment.note(SafeText.line("Seating " + String.join(" and ", found) + ". --agent chooses another."));
        return found;
    }

    /** Finds every seat's agent, and starts none. It has git ignore the files that will hold the context. */
    ActiveRun.Setup setUp(DebateFormat format, SeatSettings settings) {
        SeatFactory seats = new AgentSeatFactory(
                format, settings, agents::find, flags.log(), environment.workingDirectory(), limits);
        if (!settings.context().isEmpty()) {
            protectHome();
            new PrivateRoomFiles(flags.log(), environment.variables()).beforeContextIsStored();
        }
        return new ActiveRun.Setup(
                format,
                settings,
                seats,
                limits,
                children,
                LogFolder.projectOf(environment.workingDirectory(), environment.home()));
    }

    /** The options of a server that demands the token, which a stranger's branch can neither supply nor have staged. */
    HttpOptions guardedServer(HttpFlags http) {
        protectHome();
        if (environment.variable(AccessToken.VARIABLE) == null) {
            new GitExcludes(new Git(environment.variables()))
                    .require(rooms.workspace().token().file());
        }
        return http.requiringToken().options(rooms.workspace());
    }

    private void protectHome() {
        ProjectLayout home = ProjectLayout.in(environment.home());
        if (flags.log().startsWith(home.directory())
                || rooms.workspace().registry().file().startsWith(home.directory())) {
            ProjectLayout.privateIn(environment.home());
        }
    }

    /** Opens the room, and first writes its log if there is none. */
    Room openRoom() {
        protectHome();
        return exists ? rooms.open(flags.log()) : rooms.create(flags.log(), flags.goal(), seated.people());
    }
}
