package dev.roomyx.run;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.debate.RunLimits;
import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.error.RunSetting;
import dev.roomyx.error.SettingNames;
import dev.roomyx.log.Goal;
import dev.roomyx.log.Person;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Spending;
import dev.roomyx.owner.Order;
import dev.roomyx.run.context.ContextText;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import dev.roomyx.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a request into a {@link PreparedRun}. Everything is checked before a file of the room is written. */
final class RunPreparer {
    private final RoomService rooms;
    private final Workspace workspace;
    private final RunEnvironment environment;
    private final AgentSource agents;

    RunPreparer(RoomService rooms, Workspace workspace, RunEnvironment environment, AgentSource agents) {
        this.rooms = rooms;
        this.workspace = workspace;
        this.environment = environment;
        this.agents = agents;
    }

    /** Plans the first run of a room, whose preparation creates the room. */
    PlannedRun planNewRoom(NewRoom request, Path log) {
        RoomOpening opening = request.opening();
        RunChoices choices = request.choices();
        RunFormat format = requireNonNullElse(choices.format(), opening.format());
        RunPlanner planner = new RunPlanner(environment, format.settings(opening.base(), environment), agents);
        Room earlierRoom = request.earlier();
        SeatSettings earlier = earlierRoom == null ? null : seatsOf(earlierRoom);
        Roster roster = rosterOf(request, planner, earlier);
        // This refuses a bar that makes no sense before any agent is looked for.
        Goal goal = opening.goal().create(roster.size());

        SeatSettings seats = planner.seats(roster, choices, earlier == null ? null : earlier.restrictedTo(roster));
        if (earlierRoom != null) {
            seats = addingContext(seats, contextFrom(earlierRoom, earlier));
        }
        String lookupFolder =
                requireNonNullElse(choices.lookups(), format.usualLookups()).folderIn(environment);
        RunPlan plan = planner.plan(
                new RunSpec(format, seats, choices.bounds(), environment.projectRoot(), lookupFolder), log);
        RoomOpening settled =
                opening.settle(new RoomTerms(roster, plan.spec(), plan.modelsOf(roster), workspace, environment));
        Path repeated = request.log() == null ? settled.repeatedLog() : null;
        if (repeated != null) {
            return repeat(
                    rooms.open(workspace, workspace.logs().open(repeated)),
                    planner.plan(plan.spec(), repeated),
                    choices);
        }
        RunPreview preview = RunForecast.ofNewRoom(plan, settled, new RoomState(goal, roster))
                .preview(choices);
        return new PlannedRun(preview, () -> {
            settled.protect(protect(log, plan));
            Room room = rooms.create(workspace, log, settled.goal(), roster.people());
            settled.writeTo(room);
            return new PreparedRun(room, RunTask.GO_ON, plan, preview.estimate());
        });
    }

    /** Plans to run an earlier room again. It becomes the project's last room, even if nothing is appended to it. */
    private PlannedRun repeat(Room room, RunPlan plan, RunChoices choices) {
        RoomLog log = room.log();
        RunPreview preview =
                RunForecast.of(plan, plan.spec().format().rules(log), log).preview(choices);
        SettingNames names = environment.names();
        String advice = names.offers(RunSetting.FRESH) ? " " + names.of(RunSetting.FRESH) + " has it read again." : "";
        environment.note("Nothing has changed since " + room.id() + ", so no seat repeats its work." + advice);
        return new PlannedRun(preview, () -> {
            try {
                Files.setLastModifiedTime(log.path(), FileTime.from(Instant.now()));
            } catch (IOException e) {
                throw RoomyxException.cannot("write", log.path(), e);
            }
            return new PreparedRun(room, RunTask.GO_ON, plan, preview.estimate());
        });
    }

    private static Roster rosterOf(NewRoom request, RunPlanner planner, @Nullable SeatSettings earlier) {
        if (!request.roster().isEmpty()) {
            new Roster(List.of()).checkNewcomers(request.roster());
            return new Roster(request.roster());
        }
        Room earlierRoom = request.earlier();
        List<Person> usual = earlierRoom == null
                ? request.opening().format().usualSeats()
                : earlierRoom.log().state().roster().people();
        return planner.seatEveryAgent(usual, request.choices(), earlier);
    }

    /** Returns an earlier room's context, followed by its question and its result. */
    private static List<ContextText> contextFrom(Room room, @Nullable SeatSettings settings) {
        List<ContextText> texts = new ArrayList<>(settings == null ? List.of() : settings.context());
        RoomResult result = RoomResult.of(room.log());
        String background = "An earlier room was asked this:\n\n"
                + result.room().goal().statement() + "\n\nIt came to this result:\n\n" + result.markdown();
        texts.add(new ContextText("earlier room " + room.id(), SecretScanner.mask(background)));
        return texts;
    }

    /** Plans to start a room again whose log exists, by the command that opened it. */
    PlannedRun reopen(Room room, RoomOpening opening, RunChoices choices) {
        opening.requireSameAs(room);
        RunPlan plan = plan(room, opening.format(), opening.base(), RunTask.GO_ON, choices);
        RunPreview preview = RunForecast.of(plan, opening.rules(plan.spec().format(), room.log()), room.log())
                .withOptionsOf(opening)
                .preview(choices);
        return new PlannedRun(preview, () -> {
            opening.protect(protect(room.log().path(), plan));
            opening.writeTo(room);
            return new PreparedRun(room, RunTask.GO_ON, plan, preview.estimate());
        });
    }

    /**
     * Plans a further run of a room.
     *
     * @param say the owner's words that will be posted for it, if any
     */
    PlannedRun planRun(Room room, RunTask task, RunChoices choices, @Nullable Order say) {
        RoomLog log = room.log();
        RunFormat format = RunFormat.of(log);
        RunPlan plan = plan(room, format, format.baseOf(log), task, choices);
        RunForecast forecast = RunForecast.of(plan, plan.rules(task, log), log);
        RunPreview preview = (say == null ? forecast : forecast.withFollowUp(say)).preview(choices);
        return new PlannedRun(preview, () -> {
            format.protectStored(protect(log.path(), plan));
            return new PreparedRun(room, task, plan, preview.estimate());
        });
    }

    private RunPlan plan(Room room, RunFormat formatOfLog, @Nullable String base, RunTask task, RunChoices choices) {
        RunSpec stored = new RunSpecFile(room).read();
        Path project = projectOf(stored);

        if (!project.equals(environment.projectRoot())) {
            environment.note("Note: this room was started in another project, " + project + ".");
        }
        RunPlanner planner = new RunPlanner(environment, formatOfLog.settings(base, environmentOf(project)), agents);
        SeatSettings seats =
                planner.seats(room.log().state().roster(), choices, stored == null ? null : stored.seats());
        if (task == RunTask.REPLY && stored != null && !choices.context().isEmpty()) {
            seats = addingContext(seats, stored.seats().context());
        }
        RunFormat chosen = task == RunTask.REPLY ? null : choices.format();
        RunSpec spec = new RunSpec(
                formatOf(room, formatOfLog, stored, chosen),
                seats,
                boundsOf(room, stored, choices.bounds()),
                project,
                lookupFolderOf(stored, choices, project));
        return planner.plan(spec, room.log().path());
    }

    private @Nullable String lookupFolderOf(@Nullable RunSpec stored, RunChoices choices, Path project) {
        if (choices.lookups() != null) {
            return choices.lookups().folderIn(environmentOf(project));
        }
        return stored == null ? null : stored.lookupFolder();
    }

    RunLimits limitsOf(Room room) {
        RunSpec stored = new RunSpecFile(room).read();
        RunFormat format = RunFormat.of(room.log());

        return boundsOf(room, stored, RunBounds.NONE)
                .applyTo(format.settings(format.baseOf(room.log()), environmentOf(projectOf(stored)))
                        .defaults()
                        .limits());
    }

    /** Returns where a room's config is looked for, which is in its own project wherever it is continued from. */
    private RunEnvironment environmentOf(Path project) {
        return project.equals(environment.projectRoot()) ? environment : environment.in(project);
    }

    /** Returns the project that a room remembers, or this one if it remembers none or that has moved. */
    private Path projectOf(@Nullable RunSpec stored) {
        Path remembered = stored == null ? null : stored.project();
        return remembered != null && Files.isDirectory(remembered) ? remembered : environment.projectRoot();
    }

    private static RunFormat formatOf(
            Room room, RunFormat formatOfLog, @Nullable RunSpec stored, @Nullable RunFormat chosen) {
        if (chosen != null) {
            if (!formatOfLog.canBecome(chosen)) {
                throw new RoomyxException("The room is a " + formatOfLog.word() + ", and goes on as one. Leave out "
                        + chosen.word() + ".");
            }
            return chosen;
        }
        if (stored == null || !formatOfLog.canBecome(stored.format())) {
            return formatOfLog;
        }
        StopReason end = LastRun.of(room.log()).debateStop();
        return end == null ? stored.format() : stored.format().after(end, room.log());
    }

    /** A bound on tokens takes the place of one on a cost that no seat reports, with which the room could never go on. */
    private static RunBounds boundsOf(Room room, @Nullable RunSpec stored, RunBounds chosen) {
        RunBounds earlier = stored == null ? RunBounds.NONE : stored.bounds();
        if (chosen.tokens() != null && earlier.costUsd() != null) {
            Spending usage = RoomResult.of(room.log()).usage();
            if (usage.hasUnknownCost() && usage.knownCostUsd() == null) {
                return chosen.over(earlier.withoutCost());
            }
        }
        return chosen.over(earlier);
    }

    /** Returns whether a follow-up with these choices could be left to a run that is under way. */
    boolean keepsTheSeats(Room room, RunChoices choices) {
        SeatSettings stored = seatsOf(room);
        if (stored == null) {
            return choices.context().isEmpty();
        }
        boolean sameAgents = choices.agents().isEmpty()
                || (choices.agents().equals(stored.agents()) && choices.seats().equals(stored.seats()));
        return sameAgents
                && choices.lookups() == null
                && stored.seats().entrySet().containsAll(choices.seats().entrySet())
                && choices.personas().isEmpty()
                && stored.context().containsAll(choices.context());
    }

    private static @Nullable SeatSettings seatsOf(Room room) {
        RunSpec spec = new RunSpecFile(room).read();
        return spec == null ? null : spec.seats();
    }

    private static SeatSettings addingContext(SeatSettings seats, List<ContextText> earlier) {
        SeatSettings both = seats.withContextAfter(earlier);
        RunInputs.requireWithinLimit(both.context());
        return both;
    }

    private PrivateRoomFiles protect(Path log, RunPlan plan) {
        environment.protectHomeFor(log);
        PrivateRoomFiles files = new PrivateRoomFiles(log, environment.variables());
        if (!plan.spec().seats().context().isEmpty()) {
            files.beforeContextIsStored();
        }
        return files;
    }
}
