package dev.roomyx.debate;

import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What has been said about one pitch. It holds seqs, and no text. */
public final class PitchThread {
    /** A participant's latest score or vote on the pitch. */
    private record BallotKey(String seat, boolean isScore) {}

    private final String author;
    private final List<Long> discussion = new ArrayList<>();
    private final Set<Long> unanswered = new LinkedHashSet<>();
    private final Map<Long, String> inquirers = new HashMap<>();
    private final Map<BallotKey, Long> ballots = new HashMap<>();
    private long lastAnswer;

    PitchThread(String author) {
        this.author = author;
    }

    void addInquiry(String seat, long seq) {
        discussion.add(seq);
        unanswered.add(seq);
        inquirers.put(seq, seat);
    }

    /** Adds the case that a seat makes for the pitch, or its withdrawal. */
    void addComment(long seq) {
        discussion.add(seq);
    }

    void addAnswer(String seat, long inquiry, long seq) {
        discussion.add(seq);
        if (seat.equals(author) || author.equals(Roster.OWNER)) {
            unanswered.remove(inquiry);
            lastAnswer = seq;
        }
    }

    void addBallot(String seat, Message ballot) {
        if (ballot.score() != null) {
            ballots.put(new BallotKey(seat, true), ballot.seq());
        }
        if (ballot.vote() != null) {
            ballots.put(new BallotKey(seat, false), ballot.seq());
        }
    }

    /** The challenges, questions and answers, oldest first. */
    public List<Long> discussion() {
        return Collections.unmodifiableList(discussion);
    }

    /** The challenges and questions that the pitch's author has not answered. For the owner, any seat can. */
    public Set<Long> unanswered() {
        return Collections.unmodifiableSet(unanswered);
    }

    /** Whether the seat has challenged or questioned the pitch. */
    public boolean wasExaminedBy(String seat) {
        return inquirers.containsValue(seat);
    }

    /** Whether this challenge or question is the seat's own. */
    public boolean isInquiryOf(String seat, long inquiry) {
        return seat.equals(inquirers.get(inquiry));
    }

    /** Each participant's latest score and latest vote, oldest first. */
    public List<Long> ballots() {
        return ballots.values().stream().distinct().sorted().toList();
    }

    /** Whether the author has answered something since the seat last voted. */
    public boolean wasAnsweredSinceVoteOf(String seat) {
        return lastAnswer > ballots.getOrDefault(new BallotKey(seat, false), Long.MAX_VALUE);
    }
}
