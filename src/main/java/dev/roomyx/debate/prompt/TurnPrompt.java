package dev.roomyx.debate.prompt;

import static java.util.stream.Collectors.joining;

import dev.roomyx.debate.prompt.QuotedMessage.Importance;
import dev.roomyx.text.Xml;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The prompt of one turn: a single {@code <turn>} element with the goal, some messages and an instruction. It stands on
 * its own, so a seat needs no memory of earlier turns.
 *
 * <p>The element's attributes are {@code seat}, {@code phase}, {@code round} and {@code candidates}, which lists the
 * subjects.
 *
 * @param subjects the seqs that the seat is asked about, in the order in which they are shown
 * @param goal the {@code <goal>} element
 * @param instruction what is asked, already escaped
 * @param material the {@code <file>} elements of a review, which are never cut. A debate has none.
 * @param lookups elements with what has been looked up in the repository. The longest go first when the prompt must be shorter.
 */
public record TurnPrompt(
        String seat,
        String phase,
        long round,
        List<Long> subjects,
        String goal,
        String material,
        List<QuotedMessage> messages,
        String instruction,
        List<String> lookups) {
    private static final int SHORTEST_BODY_CHARS = 150;
    private static final String NO_ROOM = "<lookup>The answer is too long for you, and is left out.</lookup>";

    /** Creates a prompt for which nothing has been looked up. */
    public TurnPrompt(
            String seat,
            String phase,
            long round,
            List<Long> subjects,
            String goal,
            String material,
            List<QuotedMessage> messages,
            String instruction) {
        this(seat, phase, round, subjects, goal, material, messages, instruction, List.of());
    }

    /** The same prompt with further {@code <lookup>} elements, as far as it does not have them. */
    public TurnPrompt withLookups(List<String> further) {
        return withOnly(
                Stream.concat(lookups.stream(), further.stream()).distinct().toList());
    }

    private TurnPrompt withOnly(List<String> kept) {
        return new TurnPrompt(seat, phase, round, subjects, goal, material, messages, instruction, kept);
    }

    /** The same prompt for a seat that is shown the material apart from it. */
    public TurnPrompt withoutMaterial() {
        return new TurnPrompt(seat, phase, round, subjects, goal, "", messages, instruction, lookups);
    }

    /** The same prompt about fewer subjects, without the messages that were shown for the others. */
    public TurnPrompt narrowedTo(List<Long> fewerSubjects) {
        List<QuotedMessage> relevant = messages.stream()
                .filter(quoted -> quoted.subject() == null || fewerSubjects.contains(quoted.subject()))
                .toList();
        return new TurnPrompt(seat, phase, round, fewerSubjects, goal, material, relevant, instruction, lookups);
    }

    /** The same prompt with a further instruction, which must be escaped already. */
    public TurnPrompt followedBy(String furtherInstruction) {
        return new TurnPrompt(
                seat,
                phase,
                round,
                subjects,
                goal,
                material,
                messages,
                instruction + "\n" + furtherInstruction,
                lookups);
    }

    /**
     * The prompt as text, shortened to {@code maxChars} as far as the messages' {@link Importance} allows. The goal, the
     * owner's commands and the instruction stay whole, so the result can be longer than asked.
     */
    public String render(int maxChars) {
        String text = render(messages, Integer.MAX_VALUE);
        if (text.length() <= maxChars) {
            return text;
        }
        String longest =
                lookups.stream().max(Comparator.comparingInt(String::length)).orElse("");
        if (longest.length() > NO_ROOM.length()) {
            return withOnly(lookups.stream()
                            .map(lookup -> lookup.equals(longest) ? NO_ROOM : lookup)
                            .toList())
                    .render(maxChars);
        }
        List<QuotedMessage> kept = without(messages, Importance.BACKGROUND);
        for (int bodyChars = maxChars; bodyChars > SHORTEST_BODY_CHARS; bodyChars = bodyChars / 5 * 4) {
            text = render(kept, bodyChars);
            if (text.length() <= maxChars) {
                return text;
            }
        }
        return render(without(kept, Importance.SUPPORTING), SHORTEST_BODY_CHARS);
    }

    private static List<QuotedMessage> without(List<QuotedMessage> messages, Importance importance) {
        return messages.stream()
                .filter(quoted -> quoted.importance() != importance)
                .toList();
    }

    private String render(List<QuotedMessage> shown, int bodyChars) {
        StringBuilder content = new StringBuilder("\n").append(goal).append('\n');
        if (!material.isEmpty()) {
            content.append(material).append('\n');
        }
        lookups.forEach(lookup -> content.append(lookup).append('\n'));
        for (QuotedMessage quoted : shown) {
            int limit = switch (quoted.importance()) {
                case BINDING -> Integer.MAX_VALUE;
                case ESSENTIAL -> (int) Math.min(Integer.MAX_VALUE, 3L * bodyChars);
                case SUPPORTING, BACKGROUND -> bodyChars;
            };
            content.append(quoted.render(limit)).append('\n');
        }
        content.append(instruction).append('\n');
        String candidates = subjects.stream().map(String::valueOf).collect(joining(" "));
        return Xml.element(
                "turn", content.toString(), "seat", seat, "phase", phase, "round", round, "candidates", candidates);
    }
}
