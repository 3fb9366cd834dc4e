package dev.roomyx.debate;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Briefing;
import dev.roomyx.log.Person;
import dev.roomyx.log.Roster;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who plays each participant, and what they are told.
 *
 * @param runtimes by participant id
 * @param others taken in turn by everyone else, newcomers too
 * @param personas standing instructions, by participant id
 * @param context texts that every seat gets
 */
public record SeatPlan(
        Map<String, AgentRuntime> runtimes,
        List<AgentRuntime> others,
        Map<String, String> personas,
        List<String> context,
        Path directory,
        boolean mayRead) {
    /** The roster of a room that names none. Each has a stance that suits any goal. */
    public static final List<Person> DEFAULT_ROSTER = List.of(
            new Person("builder", "Builder"), new Person("sceptic", "Sceptic"), new Person("advocate", "Advocate"));

    AgentRuntime runtimeOf(String id, Roster roster) {
        AgentRuntime own = runtimes.get(id);
        return own != null
                ? own
                : others.get(roster.ids().stream()
                                .filter(seat -> !runtimes.containsKey(seat))
                                .toList()
                                .indexOf(id)
                        % others.size());
    }

    /** Takes as {@code introduction} the words with which the owner added a newcomer. */
    Briefing briefing(Person person, @Nullable String introduction) {
        String fallback = DEFAULT_ROSTER.contains(person)
                ? Prompts.text("stance-" + person.id())
                : requireNonNullElse(introduction, "");
        String instructions = Prompts.fill(
                "seat",
                Map.of(
                        "id",
                        person.id(),
                        "name",
                        person.name(),
                        "persona",
                        personas.getOrDefault(person.id(), fallback).strip(),
                        "context",
                        context,
                        "mayRead",
                        mayRead));
        return Briefing.of(instructions, directory, mayRead ? Briefing.Access.READ : Briefing.Access.TALK)
                .replyingIn(ReplyRules.schema());
    }
}
