package dev.roomyx.debate.seat;

import dev.roomyx.agent.catalog.AgentRuntimeResolver;
import dev.roomyx.log.Roster;
import dev.roomyx.run.context.ContextText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Who plays a room's participants, and what they are told. It names agents by ref, so it holds no key, URL or command.
 *
 * @param agents the refs that are taken in turn by every participant who has none of their own, newcomers too
 * @param seats agent refs, by participant id
 * @param personas standing instructions, by participant id
 * @param context texts that every seat gets
 * @param allowTools whether seats may read the working directory and search the web
 */
public record SeatSettings(
        List<String> agents,
        Map<String, String> seats,
        Map<String, String> personas,
        List<ContextText> context,
        boolean allowTools) {

    /** Stands in place of an agent's ref, for a seat that is left to someone outside the run. */
    public static final String OUTSIDE = AgentRuntimeResolver.OUTSIDE;

    /**
     * These settings, with what they leave open taken from an earlier run of the room. Naming an agent for all seats
     * replaces the earlier seats too. Tools are never allowed by an earlier run, since its file may have come with a clone.
     */
    public SeatSettings orElse(SeatSettings earlier) {
        return new SeatSettings(
                agents.isEmpty() ? earlier.agents : agents,
                agents.isEmpty() ? overlay(earlier.seats, seats) : seats,
                overlay(earlier.personas, personas),
                context.isEmpty() ? earlier.context : context,
                allowTools);
    }

    /** The same settings with other refs for the participants who have none of their own. */
    public SeatSettings withAgents(List<String> refs) {
        return new SeatSettings(refs, seats, personas, context, allowTools);
    }

    /** The same settings with an earlier run's context before their own, except for the texts that they have anew. */
    public SeatSettings withContextAfter(List<ContextText> earlier) {
        Map<String, ContextText> byName = new LinkedHashMap<>();
        earlier.forEach(text -> byName.put(text.name(), text));
        for (ContextText text : context) {
            // A file that is read again replaces its earlier state, but piped texts share only their name.
            boolean isFurtherPipe = text.name().equals(ContextText.PIPED)
                    && byName.containsKey(text.name())
                    && !byName.containsValue(text);
            String name = isFurtherPipe ? text.name() + " " + (byName.size() + 1) : text.name();
            byName.put(name, new ContextText(name, text.text(), text.image()));
        }
        return new SeatSettings(agents, seats, personas, List.copyOf(byName.values()), allowTools);
    }

    /** Returns the same settings without those of participants that this roster lacks. */
    public SeatSettings restrictedTo(Roster roster) {
        Map<String, String> ownSeats = new LinkedHashMap<>(seats);
        Map<String, String> ownPersonas = new LinkedHashMap<>(personas);
        ownSeats.keySet().retainAll(roster.ids());
        ownPersonas.keySet().retainAll(roster.ids());
        return new SeatSettings(agents, ownSeats, ownPersonas, context, allowTools);
    }

    /** Returns every ref that the settings name, once. */
    public List<String> refs() {
        return Stream.concat(agents.stream(), seats.values().stream())
                .distinct()
                .toList();
    }

    /** The ref of a participant's agent. */
    public String agentOf(String id, Roster roster) {
        String own = seats.get(id);
        if (own != null) {
            return own;
        }
        List<String> inTurn = agents.isEmpty() ? List.copyOf(seats.values()) : agents;
        List<String> withoutOwn =
                roster.ids().stream().filter(seat -> !seats.containsKey(seat)).toList();
        return inTurn.get(withoutOwn.indexOf(id) % inTurn.size());
    }

    private static Map<String, String> overlay(Map<String, String> under, Map<String, String> over) {
        Map<String, String> both = new LinkedHashMap<>(under);
        both.putAll(over);
        return both;
    }
}
