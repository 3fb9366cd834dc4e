package dev.roomyx.run;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.roomyx.agent.ChildProcessLedger;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.catalog.PricedAgent;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.error.RunSetting;
import dev.roomyx.log.Person;
import dev.roomyx.log.Roster;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.text.DidYouMean;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles how a room is run, from what the caller chooses, what the room's last run had, and the config, in that order. */
final class RunPlanner {
    private static final int MIN_ID_TO_MISSPELL = 5;

    private final RunEnvironment environment;
    private final ProjectSettings project;
    private final AgentSource agents;
    private final Set<String> refsWithKnownPayer = new HashSet<>();

    RunPlanner(RunEnvironment environment, ProjectSettings project, AgentSource agents) {
        this.environment = environment;
        this.project = project;
        this.agents = agents;
        project.defaults().warnings(environment::shellWord).forEach(environment::note);
    }

    /** Returns the usual participants of a new room, with as many more as it takes to seat every agent that is named. */
    Roster seatEveryAgent(List<Person> usual, RunChoices choices, @Nullable SeatSettings earlier) {
        Roster roster = new Roster(usual);
        SeatSettings chosen = new SeatSettings(choices.agents(), choices.seats(), Map.of(), List.of(), false);
        SeatSettings named = chosen.orElse(
                requireNonNullElseGet(earlier, () -> project.defaults().settingsFor(new Roster(usual))));
        List<Person> people = new ArrayList<>(usual);
        for (int number = usual.size() + 1; hasTooFewSeats(roster, named); number++) {
            if (!roster.has("seat" + number)) {
                people.add(new Person("seat" + number, "Seat " + number));
                roster = new Roster(List.copyOf(people));
            }
        }
        return roster;
    }

    /** One agent needs no seat, since it may be meant for participants who come later. */
    private static boolean hasTooFewSeats(Roster roster, SeatSettings settings) {
        long freeSeats = roster.ids().stream()
                .filter(id -> !settings.seats().containsKey(id))
                .count();
        return settings.agents().size() > Math.max(1, freeSeats);
    }

    /**
     * Settles who plays each participant, and tells the user of agents that they did not name just now, since those cost money.
     *
     * @param earlier the settings of the room's last run, or {@code null} if it has had none
     */
    SeatSettings seats(Roster roster, RunChoices choices, @Nullable SeatSettings earlier) {
        if (roster.size() < 2) {
            throw new RoomyxException("A run needs at least two participants, since nobody scores their own pitch.");
        }
        SeatSettings chosen = chosenSeats(roster, choices);
        if (earlier != null && earlier.allowTools() && !choices.allowTools()) {
            environment.note("Note: the room's last run had --allow-tools. Pass it again if seats should have tools.");
        }
        if (earlier == null && choices.agents().isEmpty()) {
            checkConfiguredSeats(roster);
        }
        SeatSettings configured = project.defaults().settingsFor(roster);
        SeatSettings settings = chosen.orElse(requireNonNullElse(earlier, configured));
        boolean needsAgents =
                settings.agents().isEmpty() && !settings.seats().keySet().containsAll(roster.ids());
        if (needsAgents) {
            settings = settings.withAgents(environment
                    .agents(new Surroundings(environment.variables(), process -> {}))
                    .findAvailable());
        }
        if (earlier == null && choices.agents().isEmpty()) {
            for (Map.Entry<Path, List<String>> config :
                    project.defaults().refsByFile(roster).entrySet()) {
                announce(
                        config.getValue(),
                        settings,
                        roster,
                        ", as " + environment.shellWord(config.getKey()) + " says.");
            }
        }
        if (needsAgents) {
            announce(
                    settings.agents(),
                    settings,
                    roster,
                    ". " + environment.names().of(RunSetting.AGENT) + " chooses another.");
        }
        return settings;
    }

    /**
     * Refuses a seat in the config whose id looks like a misspelling of one of the room's. Any other that the room lacks may be meant
     * for another roster, and gets a note unless it is one of roomyx's own.
     */
    private void checkConfiguredSeats(Roster roster) {
        Set<String> configured = project.defaults().seats().keySet();
        List<String> lacking = configured.stream()
                .filter(id -> !roster.ids().contains(id) && !isUsualSeat(id))
                .toList();
        // Short ids, such as al and bo, are all close to each other.
        List<String> couldBeMeant = roster.ids().stream()
                .filter(id -> id.length() >= MIN_ID_TO_MISSPELL && !configured.contains(id))
                .toList();
        for (String id : lacking) {
            String problem =
                    "\"seats\" in " + environment.shellWord(project.defaults().seatsFile()) + " names \"" + id
                            + "\", and this room's seats are " + String.join(", ", roster.ids()) + ".";
            String suggestion = DidYouMean.suggestion(id, couldBeMeant);
            if (!suggestion.isEmpty()) {
                throw new RoomyxException(SafeText.line(problem + suggestion));
            }
            environment.note(SafeText.line("Warning: " + problem + " That entry is not used."));
        }
    }

    private static boolean isUsualSeat(String id) {
        return id.matches("(seat|guest)\\d+")
                || Stream.of(RunFormat.values())
                        .flatMap(format -> format.usualSeats().stream())
                        .anyMatch(seat -> seat.id().equals(id));
    }

    private SeatSettings chosenSeats(Roster roster, RunChoices choices) {
        SeatSettings chosen = new SeatSettings(
                choices.agents(),
                bySeat(choices.seats(), roster, ref -> ref),
                bySeat(
                        choices.personas(),
                        roster,
                        name -> project.personas().textOf(name, environment.workingDirectory())),
                choices.context(),
                choices.allowTools());
        if (hasTooFewSeats(roster, chosen)) {
            throw new RoomyxException("The room has too few seats for "
                    + Numbers.count(choices.agents().size(), "agent")
                    + ". Name fewer, or start a room with more participants.");
        }
        return chosen;
    }

    private static Map<String, String> bySeat(
            Map<String, String> values, Roster roster, UnaryOperator<String> resolve) {
        Map<String, String> bySeat = new LinkedHashMap<>();
        values.forEach((seat, value) -> bySeat.put(roster.require(seat).id(), resolve.apply(value)));
        return bySeat;
    }

    /** Names those of the refs that really get a seat. */
    private void announce(List<String> refs, SeatSettings settings, Roster roster, String ending) {
        List<String> playing =
                roster.ids().stream().map(id -> settings.agentOf(id, roster)).toList();
        List<String> seated = refs.stream().filter(playing::contains).distinct().toList();
        if (!seated.isEmpty()) {
            environment.note("Seating " + String.join(" and ", seated) + ending);
        }
    }

    private void announcePayer(String ref, PricedAgent agent) {
        String payer = refsWithKnownPayer.add(ref) ? agent.runtime().describePayer() : null;
        if (payer != null) {
            environment.note(ref + ": " + payer);
        }
    }

    /** Finds every agent of a spec, and tells the user who pays for it. It calls no model. */
    RunPlan plan(RunSpec spec, Path log) {
        ChildProcessLedger children = new ChildProcessLedger(SidecarFile.CHILDREN.of(log));
        Surroundings surroundings = new Surroundings(environment.variables(), children::track);
        Map<String, PricedAgent> found = new HashMap<>();
        for (String ref : spec.seats().refs()) {
            if (!ref.equals(SeatSettings.OUTSIDE)) {
                found.put(ref, agents.find(ref, surroundings));
            }
        }
        found.forEach(this::announcePayer);
        return new RunPlan(
                spec,
                spec.bounds().applyTo(project.defaults().limits()),
                found,
                environment.workingDirectory(),
                children,
                environment.git());
    }
}
