package dev.roomyx.debate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.log.Change;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Turn;
import dev.roomyx.log.TurnCounter;
import dev.roomyx.text.Keyword;
import dev.roomyx.verdict.Tally;
import dev.roomyx.verdict.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a run stands: a fold over its log. It keeps seqs and turns, and no message's text. */
final class DebateState {
    /** A turn of the current round that is whole in the log. */
    record Taken(String seat, Phase phase, boolean absent, long seen, long seq) {}

    /** A question or challenge to a pitch. */
    record Inquiry(long pitch, boolean answered) {}

    private final Tally tally;
    private final TurnCounter turns = new TurnCounter();
    private final List<Taken> taken = new ArrayList<>();
    private final Set<String> absent = new HashSet<>();
    private final Map<Long, String> authors = new HashMap<>();
    private final Map<Long, Inquiry> inquiries = new LinkedHashMap<>();
    private final Map<Long, List<Long>> discussions = new HashMap<>();
    private final List<Long> ownerCommands = new ArrayList<>();
    private final Map<String, Long> introductions = new HashMap<>();
    private Verdict beforeRound = new Verdict(List.of());
    private boolean steeredInRound;
    private long round = 1;
    private long lastSeq;
    private @Nullable StopReason stopped;

    DebateState(RoomState firstState) {
        this.tally = new Tally(firstState);
    }

    void add(Message message) {
        addTurn(message);
        tally.add(message);
        addThread(message);
        lastSeq = Math.max(lastSeq, message.seq());
        stopped = StopReason.recordedIn(message);
        if (stopped != null) {
            // The next start may have mended what kept a seat away.
            absent.clear();
            taken.removeIf(Taken::absent);
        }
        if (message.from().equals(Roster.OWNER) && (message.command() != null || message.change() != null)) {
            ownerCommands.add(message.seq());
            steeredInRound = true;
        }
        if (message.change() instanceof Change.Newcomers newcomers) {
            newcomers.people().forEach(person -> introductions.put(person.id(), message.seq()));
        }
    }

    private void addTurn(Message message) {
        long place = turns.placeOf(message);
        Turn turn = message.turn();
        Phase phase = turn == null ? null : Keyword.find(Phase.values(), turn.phase());
        if (turn == null || phase == null) {
            return;
        }
        if (turn.round() > round) {
            round = turn.round();
            beforeRound = tally.verdict();
            steeredInRound = false;
            taken.clear();
        }
        if (place == turn.count()) {
            boolean missed = turn.outcome().equals(Turn.ABSENT);
            taken.add(new Taken(
                    turn.seat(), phase, missed, requireNonNullElse(message.seen(), message.seq()), message.seq()));
            absent.remove(turn.seat());
            absent.addAll(missed ? Set.of(turn.seat()) : Set.of());
        }
    }

    private void addThread(Message message) {
        String author = state().roster().idOf(message.from());
        Long target = message.inReplyTo();
        Inquiry inquiry = inquiries.get(target);
        if (message.is(Kind.PITCH)) {
            authors.putIfAbsent(message.seq(), author);
        } else if ((message.is(Kind.CHALLENGE) || message.is(Kind.QUESTION))
                && target != null
                && authors.containsKey(target)) {
            inquiries.put(message.seq(), new Inquiry(target, false));
            discussions.computeIfAbsent(target, pitch -> new ArrayList<>()).add(message.seq());
        } else if (message.is(Kind.ANSWER) && inquiry != null) {
            inquiries.put(
                    target,
                    new Inquiry(inquiry.pitch(), inquiry.answered() || author.equals(authors.get(inquiry.pitch()))));
            requireNonNull(discussions.get(inquiry.pitch())).add(message.seq());
        }
    }

    RoomState state() {
        return tally.state();
    }

    Verdict verdict() {
        return tally.verdict();
    }

    /** Scores and votes count only from those who had seen this seq. */
    long rulesChangedAt() {
        return tally.rulesChangedAt();
    }

    long round() {
        return round;
    }

    long lastSeq() {
        return lastSeq;
    }

    List<Taken> taken() {
        return taken;
    }

    /** Whether the seat missed its latest turn. */
    boolean isAbsent(String seat) {
        return absent.contains(seat);
    }

    Map<Long, Inquiry> inquiries() {
        return inquiries;
    }

    /** The questions and challenges to a pitch, and their answers. */
    List<Long> discussionOf(long pitch) {
        return discussions.getOrDefault(pitch, List.of());
    }

    /** The pitches that a seat has made, oldest first. */
    List<Long> pitchesOf(String seat) {
        return authors.keySet().stream()
                .filter(seq -> seat.equals(authors.get(seq)))
                .sorted()
                .toList();
    }

    List<Long> ownerCommands() {
        return ownerCommands;
    }

    /** The message that added a participant who came late. */
    @Nullable
    Long introductionOf(String seat) {
        return introductions.get(seat);
    }

    Verdict verdictBeforeRound() {
        return beforeRound;
    }

    boolean wasSteeredInRound() {
        return steeredInRound;
    }

    /** The reason, if the log ends with the end of a run. */
    @Nullable
    StopReason stopped() {
        return stopped;
    }
}
