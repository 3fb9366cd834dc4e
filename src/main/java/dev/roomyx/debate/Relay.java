package dev.roomyx.debate;

import static java.util.stream.Collectors.joining;

import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.MessageCursor;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Turn;
import dev.roomyx.report.Wording;
import dev.roomyx.text.Xml;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Standing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** What one standing conversation has been told, and so what its next prompt holds: only what is new to it. */
final class Relay {
    private static final int BRIEFING_CHARS = 40_000;

    private final String seat;
    private final List<Long> sealed = new ArrayList<>();
    private long cursor = -1;
    private String goalTold = "";
    private String rosterTold = "";

    Relay(String seat) {
        this.seat = seat;
    }

    String prompt(TurnRequest assignment, DebateState debate, LogSnapshot log) {
        Roster roster = debate.state().roster();
        String goal = Prompts.goal(debate.state());
        String people = Xml.element(
                "roster",
                Xml.escape(roster.people().stream()
                        .map(person -> person.id() + ": " + person.name())
                        .collect(joining("; "))));
        List<String> parts = new ArrayList<>(Stream.of(goal, people)
                .filter(part -> !part.equals(goalTold) && !part.equals(rosterTold))
                .toList());
        List<Message> news = new ArrayList<>(
                sealed.stream().map(log::find).filter(Objects::nonNull).toList());
        news.addAll(cursor < 0 ? briefing(assignment, debate, log) : since(debate, log));
        sealed.clear();
        for (Message message : news) {
            if (isSealedFrom(assignment, message)) {
                sealed.add(message.seq());
            } else {
                parts.add(Prompts.message(message, roster.idOf(message.from()), message.body()));
            }
        }
        parts.add(Prompts.fill(
                assignment.phase().word(), Map.of("revising", assignment.round() > 1, "standings", standings(debate))));
        cursor = debate.lastSeq();
        goalTold = goal;
        rosterTold = people;
        return Prompts.turn(assignment, parts);
    }

    /** A seat that pitches late, after a crash or as a newcomer, still does so without seeing the others' pitches. */
    private static boolean isSealedFrom(TurnRequest assignment, Message message) {
        Turn turn = message.turn();
        return assignment.phase() == Phase.PITCH
                && turn != null
                && turn.round() == assignment.round()
                && turn.phase().equals(Phase.PITCH.word());
    }

    /** The seat's own messages are in its conversation already, except for its scores, which it gave in another. */
    private List<Message> since(DebateState debate, LogSnapshot log) {
        return relayed(log.after(cursor), debate)
                .filter(message -> !message.from().equals(seat) || message.score() != null)
                .toList();
    }

    /** For a fresh conversation: the owner's commands, the live candidates, what the seat is asked about, and the latest of the rest. */
    private static List<Message> briefing(TurnRequest assignment, DebateState debate, LogSnapshot log) {
        Deque<Message> latest = new ArrayDeque<>();
        AtomicLong chars = new AtomicLong();
        relayed(log.after(Math.max(0, debate.lastSeq() - 1_000)), debate).forEach(message -> {
            latest.add(message);
            chars.addAndGet(message.body().length());
            while (chars.get() > BRIEFING_CHARS) {
                chars.addAndGet(-latest.remove().body().length());
            }
        });
        Stream<Long> needed = Stream.of(
                        debate.ownerCommands().stream(),
                        assignment.subjects().stream(),
                        debate.verdict().candidates().stream()
                                .filter(candidate -> candidate.status().isLive())
                                .map(Candidate::seq))
                .flatMap(seqs -> seqs);
        return Stream.concat(needed.map(log::find).filter(Objects::nonNull), latest.stream())
                .distinct()
                .sorted(Comparator.comparingLong(Message::seq))
                .toList();
    }

    private static Stream<Message> relayed(MessageCursor messages, DebateState debate) {
        return StreamSupport.stream(messages.spliterator(), false)
                .filter(message ->
                        message.seq() <= debate.lastSeq() && !message.from().equals(Roster.DISPATCHER));
    }

    /** A seat does not know the seqs that its own pitches got. */
    private String standings(DebateState debate) {
        return debate.verdict().candidates().stream()
                .filter(candidate -> candidate.status() != Standing.SUPERSEDED)
                .map(candidate -> candidate.seq() + (candidate.from().equals(seat) ? " (yours)" : "") + " "
                        + candidate.status().word()
                        + (candidate.score() == null ? "" : " at " + Wording.score(candidate)))
                .collect(joining("; "));
    }
}
