package dev.roomyx.debate.answer;

import dev.roomyx.log.Act;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Remembers the seqs of the messages that judge each candidate, so that {@link JudgementQuoter} can quote them. */
final class JudgementIndex {
    record Ballot(long candidate, String seat) {}

    final Map<Ballot, Long> lastScores = new HashMap<>();
    final Map<Ballot, Long> lastVotes = new HashMap<>();
    final Map<Long, List<Long>> challenges = new HashMap<>();
    final Map<Long, Long> vetoes = new HashMap<>();
    final Map<Long, Long> withdrawals = new HashMap<>();
    final List<Long> constraints = new ArrayList<>();

    final Map<Long, List<Long>> concessions = new HashMap<>();

    /** The pitch that each challenge or question is about. */
    private final Map<Long, Long> inquiredPitches = new HashMap<>();

    void add(Message message, Roster roster) {
        Long target = message.inReplyTo();
        if (message.records(CommandKind.CONSTRAINT) || (message.records(CommandKind.VETO) && target == null)) {
            constraints.add(message.seq());
        } else if (target != null) {
            addReply(message, target, roster);
        }
    }

    private void addReply(Message message, long target, Roster roster) {
        if (message.records(CommandKind.VETO)) {
            vetoes.put(target, message.seq());
        } else if (message.does(Act.WITHDRAW)) {
            withdrawals.put(target, message.seq());
        } else if (message.does(Act.CONCEDE)) {
            concessions
                    .computeIfAbsent(inquiredPitches.getOrDefault(target, target), pitch -> new ArrayList<>())
                    .add(message.seq());
        } else if (message.is(Kind.QUESTION)) {
            inquiredPitches.put(message.seq(), target);
        } else if (message.is(Kind.CHALLENGE)) {
            inquiredPitches.put(message.seq(), target);
            challenges.computeIfAbsent(target, pitch -> new ArrayList<>()).add(message.seq());
        } else if (message.is(Kind.VOTE)) {
            addBallot(message, new Ballot(target, roster.idOf(message.from())));
        }
    }

    private void addBallot(Message message, Ballot ballot) {
        if (message.score() != null) {
            lastScores.put(ballot, message.seq());
        }
        if (message.vote() != null) {
            lastVotes.put(ballot, message.seq());
        }
    }
}
