package dev.roomyx.web.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.answer.Answer;
import dev.roomyx.debate.answer.AnswerCalculator;
import dev.roomyx.log.Act;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.log.SeenSeq;
import dev.roomyx.log.Turn;
import dev.roomyx.run.AnswerResult;
import dev.roomyx.run.LastRun;
import dev.roomyx.run.RoomResult;
import dev.roomyx.run.RunFormat;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.web.catalog.RoomDigest.CandidateThread;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Takes a log's messages one at a time, and can give its {@link RoomDigest} after any of them. */
final class RoomFold {
    private final AnswerCalculator answer;
    private final LastRun.Tracker lastRun = new LastRun.Tracker();
    private final ScoreHistory scores = new ScoreHistory();

    /** For each message that belongs to a candidate, that candidate's first pitch. */
    private final Map<Long, Long> firstPitches = new HashMap<>();

    private final Map<Long, String> authorsOfPitches = new HashMap<>();
    private final Set<Long> fullAnswers = new HashSet<>();
    private final Map<Long, List<Long>> versions = new HashMap<>();
    private final Map<Long, List<Long>> messages = new HashMap<>();
    private final Map<Long, Long> challenges = new HashMap<>();

    /** The replies to each of the owner's follow-ups, by its seq. */
    private final NavigableMap<Long, List<Long>> replies = new TreeMap<>();

    /** The latest follow-up, and the earlier ones that have had a reply since it was asked. */
    private final SortedSet<Long> currentFollowUps = new TreeSet<>();

    private @Nullable String lastFollowUpId;
    private long rulesChangedAt;
    private boolean hasEndedBefore;

    RoomFold(RoomState firstState) {
        this.answer = new AnswerCalculator(firstState);
    }

    void add(Message message, Roster roster) {
        answer.add(message, roster);
        lastRun.add(message);
        hasEndedBefore |= StopReason.recordedIn(message) != null;
        if (message.changesTheRules()) {
            rulesChangedAt = message.seq();
            scores.clear();
        }
        addToFollowUp(message);
        String author = roster.idOf(message.from());
        Long firstPitch = firstPitches.get(message.inReplyTo());
        if (message.is(Kind.PITCH)) {
            boolean revises = firstPitch != null && author.equals(authorsOfPitches.get(message.inReplyTo()));
            firstPitch = revises ? firstPitch : Long.valueOf(message.seq());
            authorsOfPitches.put(message.seq(), author);
            if (message.does(Act.DRAFT) || message.does(Act.MERGE)) {
                fullAnswers.add(message.seq());
            }
            versions.computeIfAbsent(firstPitch, pitch -> new ArrayList<>()).add(message.seq());
        }
        if (firstPitch != null) {
            addToThread(firstPitch, message, author);
        }
    }

    private void addToFollowUp(Message message) {
        if (message.records(CommandKind.SAY)) {
            lastFollowUpId = requireNonNull(message.command()).id();
            replies.put(message.seq(), new ArrayList<>());
            currentFollowUps.clear();
            currentFollowUps.add(message.seq());
        } else if (message.turn() != null && message.turn().phase().equals(Turn.REPLY_PHASE)) {
            addReply(message, message.turn());
        } else if (message.turn() != null && message.turn().advancesTheDebate()) {
            lastFollowUpId = null;
        }
    }

    /** One turn can answer several follow-ups. A message that names none belongs to the last that its author had seen. */
    private void addReply(Message message, Turn turn) {
        List<Long> named = message.inReplyTo() == null ? List.of() : List.of(message.inReplyTo());
        if (message.from().equals(Roster.DISPATCHER)) {
            named = turn.missed();
        }
        Long followUp = named.stream()
                .filter(replies::containsKey)
                .max(Long::compare)
                .orElse(replies.floorKey(requireNonNullElse(message.seen(), message.seq())));
        if (followUp != null) {
            requireNonNull(replies.get(followUp)).add(message.seq());
            currentFollowUps.add(followUp);
        }
    }

    private void addToThread(long firstPitch, Message message, String author) {
        firstPitches.putIfAbsent(message.seq(), firstPitch);
        messages.computeIfAbsent(firstPitch, pitch -> new ArrayList<>()).add(message.seq());
        String judged = authorsOfPitches.get(message.inReplyTo());
        if (judged == null) {
            return;
        }
        if (message.is(Kind.CHALLENGE)) {
            challenges.merge(firstPitch, 1L, Long::sum);
        } else if (message.is(Kind.VOTE) && message.score() != null && counts(message, author.equals(judged))) {
            scores.add(firstPitch, author, message.score(), message.turn());
        }
    }

    /** As in the verdict, a score counts if its author had seen the rules, and an author's own only for a draft or a merge. */
    private boolean counts(Message score, boolean isOwn) {
        return SeenSeq.of(score) >= rulesChangedAt && (!isOwn || fullAnswers.contains(score.inReplyTo()));
    }

    /** The seqs of all the messages of the candidate that this message belongs to, oldest first. */
    List<Long> threadOf(long seq) {
        return List.copyOf(messages.getOrDefault(firstPitches.get(seq), List.of()));
    }

    /** All the messages of {@code log} must have been added. */
    RoomDigest digest(RoomLog file, LogSnapshot log) {
        Answer current = answer.answer(file.path(), log);
        Map<Long, CandidateThread> threads = new HashMap<>();
        for (Candidate candidate : current.verdict().candidates()) {
            Long firstPitch = firstPitches.get(candidate.seq());
            List<Long> pitches = versions.getOrDefault(firstPitch, List.of());
            boolean isLatest = !pitches.isEmpty() && pitches.get(pitches.size() - 1) == candidate.seq();
            if (firstPitch != null && (isLatest || candidate.status().isLive())) {
                threads.put(
                        candidate.seq(),
                        new CandidateThread(
                                List.copyOf(pitches),
                                challenges.getOrDefault(firstPitch, 0L),
                                scores.medians(firstPitch)));
            }
        }
        RunFormat format = RunFormat.of(file);
        RoomResult result = format == RunFormat.DEBATE ? new AnswerResult(file, current) : RoomResult.of(file);
        return new RoomDigest(
                current,
                format,
                result,
                lastRun.result(),
                hasEndedBefore,
                currentFollowUps.stream()
                        .map(seq -> new RoomDigest.Exchange(seq, List.copyOf(requireNonNull(replies.get(seq)))))
                        .toList(),
                lastFollowUpId,
                threads);
    }
}
