package dev.roomyx.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.roomyx.debate.answer.Answer;
import dev.roomyx.log.Change;
import dev.roomyx.log.Goal;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Threshold;
import dev.roomyx.log.Vote;
import dev.roomyx.report.DecisionRecord.Axis;
import dev.roomyx.report.DecisionRecord.Dot;
import dev.roomyx.report.DecisionRecord.Entry;
import dev.roomyx.report.DecisionRecord.Header;
import dev.roomyx.report.DecisionRecord.Option;
import dev.roomyx.report.DecisionRecord.Outcome;
import dev.roomyx.report.DecisionRecord.Reply;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Timestamps;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Verdict;
import dev.roomyx.verdict.VerdictText;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.StreamSupport;

/**
 * Builds the {@link DecisionRecord} of a log. The record reads its transcript lazily, so the snapshot must stay open
 * while it is rendered.
 */
final class RecordBuilder {
    private record Voter(long candidate, String id) {}

    private final LogSnapshot log;
    private final Markup markup;
    private final RoomState state;
    private final Roster roster;
    private final Answer answer;
    private final AnswerView answerView;
    private final Set<Long> cited;
    private final Verdict verdict;
    private final ScoreScale scale;

    /** Computes the answer and the verdict of the log at {@code path}. */
    RecordBuilder(Path path, LogSnapshot log, Markup markup) {
        this.log = log;
        this.markup = markup;
        this.state = log.state();
        this.roster = state.roster();
        this.answer = Answer.of(path, log);
        this.answerView = AnswerView.of(answer, markup);
        this.cited = answerView.citedSeqs();
        this.verdict = answer.verdict();
        this.scale = ScoreScale.of(answer);
    }

    DecisionRecord build() {
        List<Entry> commands = new ArrayList<>();
        List<Entry> edits = new ArrayList<>();
        Map<Voter, Long> lastVotes = new HashMap<>();
        for (Message message : log.after(0)) {
            if (message.command() != null) {
                commands.add(entry(message));
            }
            if (message.change() instanceof Change.NewGoal) {
                edits.add(entry(message));
            }
            if (message.vote() != null && message.inReplyTo() != null) {
                lastVotes.put(new Voter(message.inReplyTo(), roster.idOf(message.from())), message.seq());
            }
        }
        List<Long> challenges = verdict.candidates().stream()
                .filter(candidate -> candidate.status().isLive())
                .flatMap(candidate -> candidate.openChallenges().stream())
                .toList();
        return new DecisionRecord(
                header(),
                answerView,
                answer.awaitsScores(),
                outcome(),
                axis(),
                verdict.ranked().stream().map(this::option).toList(),
                entries(dissent(lastVotes)),
                entries(challenges),
                commands,
                edits,
                TokenUse.of(log),
                this::transcript);
    }

    private Iterator<Entry> transcript() {
        return StreamSupport.stream(log.after(0).spliterator(), false)
                .map(this::entry)
                .iterator();
    }

    private Header header() {
        Message last = log.find(log.lastSeq());
        Instant written = last == null ? null : Timestamps.parse(last.ts());
        Goal goal = state.goal();
        String damaged = log.damage().stream()
                .map(damage -> Long.toString(damage.line()))
                .collect(joining(", "));
        return new Header(
                goal.statement(),
                goal.criteria().isBlank() ? "" : markup.quote(goal.criteria()),
                VerdictText.bar(state),
                describe(log.firstState().goal()),
                roster.ids().stream().map(roster::nameOf).collect(joining(", ")),
                answer.log().getFileName() + ", " + Numbers.count(log.messageCount(), "message"),
                written == null
                        ? ""
                        : LocalDate.ofInstant(written, ZoneOffset.UTC).toString(),
                damaged.isEmpty() ? "" : "These lines of the log are damaged, and were left out: " + damaged + ".");
    }

    private Outcome outcome() {
        Candidate winner = verdict.winner();
        return new Outcome(VerdictText.outcome(verdict, roster), winner == null ? List.of() : List.of(option(winner)));
    }

    private Axis axis() {
        return new Axis(
                scale.fail(),
                Numbers.plain(scale.failAt()),
                scale.pass(),
                Numbers.plain(scale.passAt()),
                Numbers.plain(scale.end()));
    }

    private String percent(double score) {
        return Numbers.plain(scale.positionOf(score));
    }

    private Option option(Candidate candidate) {
        Message pitch = requireNonNull(log.preview(candidate.seq()));
        return new Option(
                candidate.seq(),
                roster.nameOf(candidate.from()),
                VerdictText.title(pitch),
                candidate.status().word(),
                VerdictText.score(candidate),
                percent(requireNonNullElse(candidate.score(), 0.0)),
                scoreRange(candidate),
                VerdictText.scores(candidate, roster),
                VerdictText.votes(candidate, roster),
                backers(candidate),
                VerdictText.obstacle(candidate, state, !answer.outcome().isDecided() && !answer.isUncheckedMerge()),
                dots(candidate));
    }

    /** Such as {@code 70 to 85}. Empty with fewer than two scores. */
    private static String scoreRange(Candidate candidate) {
        DoubleSummaryStatistics scores = candidate.scores().values().stream()
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        if (scores.getCount() < 2) {
            return "";
        }
        return Numbers.plain(scores.getMin()) + " to " + Numbers.plain(scores.getMax());
    }

    private String backers(Candidate candidate) {
        return candidate.votes().entrySet().stream()
                .filter(vote -> vote.getValue().backs())
                .map(vote -> roster.nameOf(vote.getKey()))
                .collect(joining(", "));
    }

    private List<Dot> dots(Candidate candidate) {
        List<Dot> dots = new ArrayList<>();
        candidate
                .scores()
                .forEach((id, score) ->
                        dots.add(new Dot(roster.nameOf(id) + " " + Numbers.plain(score), percent(score))));
        return dots;
    }

    /** The seqs of the current votes other than a plain yes, with those on the winner first. */
    private List<Long> dissent(Map<Voter, Long> lastVotes) {
        Candidate winner = verdict.winner();
        return verdict.candidates().stream()
                .sorted(Comparator.comparing(candidate -> !candidate.equals(winner)))
                .flatMap(candidate -> candidate.votes().entrySet().stream()
                        .filter(vote -> vote.getValue() != Vote.YES)
                        .map(vote -> lastVotes.get(new Voter(candidate.seq(), vote.getKey()))))
                .toList();
    }

    private List<Entry> entries(List<Long> seqs) {
        return seqs.stream().map(seq -> entry(requireNonNull(log.find(seq)))).toList();
    }

    private Entry entry(Message message) {
        String id = roster.idOf(message.from());
        String time = message.ts() == null ? "" : Timestamps.toTheMinute(message.ts());
        String change = message.change() instanceof Change.NewGoal edit ? describe(edit.goal()) : "";
        return new Entry(
                message.seq(),
                roster.nameOf(message.from()),
                hue(id),
                id.equals(Roster.OWNER),
                cited.contains(message.seq()),
                MessageTag.plainLabel(message).replace('_', ' '),
                time,
                markup.quote(message.body()),
                change,
                repliedTo(message));
    }

    /** An author's colour. Steps of 137 degrees, the golden angle, keep any number of authors apart. */
    private int hue(String id) {
        return (210 + 137 * roster.ids().indexOf(id)) % 360;
    }

    private List<Reply> repliedTo(Message message) {
        Message parent = message.inReplyTo() == null ? null : log.preview(message.inReplyTo());
        if (parent == null) {
            return List.of();
        }
        String excerpt = SafeText.excerpt(VerdictText.title(parent), 60);
        return List.of(new Reply(parent.seq(), roster.nameOf(parent.from()), excerpt));
    }

    private static String describe(Goal goal) {
        Threshold threshold = goal.threshold();
        return new GoalEdit(
                        goal.statement(),
                        goal.criteria().isBlank() ? null : goal.criteria(),
                        threshold.passAtOrAbove(),
                        threshold.failBelow(),
                        threshold.max(),
                        goal.quorum())
                .describe();
    }
}
