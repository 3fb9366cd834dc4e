package dev.roomyx.debate;

import static java.util.stream.Collectors.joining;

import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Roster;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The prompt of a score turn: the goal, the owner's commands, and each candidate with its discussion, without authors. */
final class BlindSheet {
    private BlindSheet() {}

    static String prompt(TurnRequest assignment, DebateState debate, LogSnapshot log) {
        List<Long> order = new ArrayList<>(assignment.subjects());
        Collections.shuffle(order);
        Pattern names = names(debate.state().roster());
        Stream<Long> seqs = Stream.concat(
                debate.ownerCommands().stream(),
                order.stream().flatMap(pitch -> Stream.concat(Stream.of(pitch), debate.discussionOf(pitch).stream())));
        List<String> parts = new ArrayList<>(List.of(Prompts.goal(debate.state())));
        seqs.map(log::find)
                .filter(message -> message != null && !message.is(Kind.ADD_PARTICIPANT))
                .forEach(message -> parts.add(Prompts.message(
                        message.is(Kind.PITCH) ? message.withoutReply() : message,
                        message.from().equals(Roster.OWNER) ? Roster.OWNER : null,
                        names.matcher(message.body()).replaceAll("[a participant]"))));
        parts.add(Prompts.fill(
                "score", Map.of("scale", debate.state().goal().threshold().scale())));
        return Prompts.turn(new TurnRequest(assignment.seat(), assignment.round(), assignment.phase(), order), parts);
    }

    /** Participants as a text would name them: {@code @id}, or a capitalised name. A bare lower-case id may be an ordinary word. */
    private static Pattern names(Roster roster) {
        Stream<String> forms = roster.people().stream()
                .flatMap(person -> Stream.of(
                        "@" + person.id(),
                        "@" + person.name(),
                        person.name().matches("\\p{Lu}.+") ? person.name() : "@" + person.id()));
        return Pattern.compile(forms.distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(joining("|", "(?<![\\p{L}\\p{N}_-])(?:", ")(?![\\p{L}\\p{N}_-])")));
    }
}
