package dev.roomyx.client.model;

import dev.roomyx.log.FindingMark;
import dev.roomyx.log.Message;
import dev.roomyx.log.Severity;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Verdict;
import dev.roomyx.verdict.VerdictText;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the scoreboard shows.
 *
 * @param verdict the verdict on all the candidates
 * @param candidates those that are listed, in the order of their seqs
 * @param titles the title of each listed candidate, by its seq
 * @param severities the severity of each listed candidate that is a finding, by its seq
 * @param isReview whether the room is a review, whose findings have no scores and no bar
 */
public record ScoreboardModel(
        Verdict verdict,
        List<Candidate> candidates,
        Map<Long, String> titles,
        Map<Long, Severity> severities,
        boolean isReview) {
    public static final ScoreboardModel EMPTY =
            new ScoreboardModel(new Verdict(List.of()), List.of(), Map.of(), Map.of(), false);
    private static final int MAX_LISTED = 100;

    /** Reads the verdict from the room, and lists the winner, if any, and the newest candidates. This blocks. */
    public static ScoreboardModel fetch(RoomConnection connection, MessageLoader loader) {
        Verdict verdict = connection.source().verdict();
        List<Candidate> all = verdict.candidates();
        List<Candidate> listed = Stream.concat(
                        Stream.ofNullable(verdict.winner()), all.stream().skip(Math.max(0, all.size() - MAX_LISTED)))
                .distinct()
                .sorted(Comparator.comparingLong(Candidate::seq))
                .toList();
        Map<Long, String> titles = new HashMap<>();
        Map<Long, Severity> severities = new HashMap<>();
        for (Candidate candidate : listed) {
            Message pitch = loader.preview(candidate.seq());
            titles.put(candidate.seq(), pitch == null ? "" : VerdictText.title(pitch));
            FindingMark finding = pitch == null ? null : pitch.marks().review().finding();
            if (finding != null) {
                severities.put(candidate.seq(), finding.severity());
            }
        }
        Message first = loader.preview(1);
        boolean isReview = first != null && first.marks().review().plan() != null;
        return new ScoreboardModel(verdict, listed, titles, severities, isReview);
    }

    public String title(Candidate candidate) {
        return titles.getOrDefault(candidate.seq(), "");
    }

    /** The listed candidates, best first. */
    public List<Candidate> bestFirst() {
        return new Verdict(candidates).ranked();
    }

    /** The listed candidates that can still win. */
    public List<Candidate> liveCandidates() {
        return candidates.stream()
                .filter(candidate -> candidate.status().isLive())
                .toList();
    }
}
