package dev.roomyx.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.roomyx.debate.answer.AlternativeCandidate;
import dev.roomyx.debate.answer.Answer;
import dev.roomyx.debate.answer.AnswerPoint;
import dev.roomyx.debate.answer.BriefPoints;
import dev.roomyx.debate.answer.Proposal;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.log.SeatAgent;
import dev.roomyx.owner.Order;
import dev.roomyx.text.Timestamps;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.VerdictText;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An answer as the template of an architecture decision record reads it. Such a record is kept with the code and read without
 * the log, so it cites no message. Each text is finished Markdown.
 */
final class AdrView {
    private static final Markup MARKUP = Markup.MARKDOWN;

    /** An option that was not chosen is described only if that takes no more than this. */
    private static final int MAX_DESCRIPTION_CHARS = 1_000;

    private final Answer answer;
    private final LogSnapshot log;
    private final Roster roster;
    private final AdrSentences sentences;

    /** An option that was not chosen. Its description and the objection to it may be empty. */
    record Option(String title, String description, String fate, String objection) {}

    /** A list under a heading. */
    record Section(String heading, List<String> items) {}

    /** Refers to an answer and its log, which must stay open while the template is filled. */
    AdrView(Answer answer, LogSnapshot log) {
        this.answer = answer;
        this.log = log;
        this.roster = answer.room().roster();
        this.sentences = new AdrSentences(answer, log.firstState());
    }

    String status() {
        return answer.outcome().isDecided() ? "accepted" : "proposed";
    }

    String date() {
        Message last = log.find(log.lastSeq());
        Instant written = last == null ? null : Timestamps.parse(last.ts());
        return written == null
                ? ""
                : LocalDate.ofInstant(written, ZoneOffset.UTC).toString();
    }

    String title() {
        Proposal proposal = answer.proposal();
        return heading(
                proposal == null ? VerdictText.titleOf(answer.room().goal().statement()) : proposal.title());
    }

    /** A title may be a sentence, whose full stop a heading does without. */
    private static String heading(String title) {
        return MARKUP.escape(title.replaceFirst("(?<!\\.)[.:]$", ""));
    }

    String question() {
        return MARKUP.render(answer.room().goal().statement());
    }

    /** The criteria, followed by a list of the owner's conditions. */
    String drivers() {
        String conditions = answer.constraints().stream()
                .map(point -> requireNonNull(log.find(point.seq())))
                .map(message ->
                        (message.records(CommandKind.VETO) ? "* Ruled out: " : "* ") + MARKUP.inline(message.body()))
                .collect(joining("\n"));
        return (MARKUP.render(answer.room().goal().criteria()) + "\n\n" + conditions).strip();
    }

    List<String> considered() {
        return Stream.concat(
                        Stream.ofNullable(answer.proposal()).map(Proposal::title),
                        answer.rejected().stream().map(AlternativeCandidate::title))
                .map(AdrView::heading)
                .toList();
    }

    /** The paragraph that says what was decided and why, with all that makes the result doubtful. */
    String outcome() {
        Candidate chosen = answer.choice().candidate();
        List<String> parts = new ArrayList<>();
        if (chosen == null) {
            parts.add("No option has been chosen.");
            parts.add(sentences.whyThereIsNone());
        } else {
            String kind = answer.outcome().isDecided() ? "Chosen" : "Proposed";
            parts.add(kind + " option: \"" + title() + "\", because " + sentences.because(chosen) + ".");
            parts.add(sentences.standingOf(chosen));
        }
        if (answer.voidScores() != null) {
            parts.add(answer.voidScores().describe(answer.outcome()));
        }
        Stream.concat(answer.absences().stream(), answer.verdict().warnings().stream())
                .forEach(warning -> parts.add(MARKUP.escape(warning)));
        parts.removeIf(String::isEmpty);
        return String.join(" ", parts);
    }

    /** The owner's words on accepting the answer, or nothing. */
    String acceptance() {
        AnswerPoint words = answer.acceptance();
        if (words == null || words.text().equals(Order.bodyOrDefault(CommandKind.ACCEPT, null))) {
            return "";
        }
        return MARKUP.inline(words.text());
    }

    String body() {
        Proposal proposal = answer.proposal();
        return proposal == null ? "" : describe(proposal);
    }

    private static String describe(Proposal proposal) {
        return proposal.oldestFirst().stream()
                .map(pitch -> MARKUP.render(proposal.withoutTitle(pitch.body())))
                .filter(text -> !text.isBlank() && !text.equals(proposal.title() + "."))
                .collect(joining("\n\nIt was then revised:\n\n"));
    }

    /** An excerpt from a score can be for or against, so only the points of a brief count as consequences. */
    List<String> consequences() {
        BriefPoints points = answer.points();
        if (points.areExcerpts()) {
            return List.of();
        }
        return Stream.concat(
                        texts(points.reasons()).stream().map(reason -> "Good: " + reason),
                        texts(points.risks()).stream().map(risk -> "Bad: " + risk))
                .toList();
    }

    /** The further lists under the outcome, without those that are empty. */
    List<Section> sections() {
        BriefPoints points = answer.points();
        List<AnswerPoint> remarks = Stream.concat(points.reasons().stream(), points.risks().stream())
                .filter(point -> points.areExcerpts() && !answer.dissent().contains(point))
                .toList();
        return Stream.of(
                        new Section("Corrections", texts(answer.conceded())),
                        new Section("What the Participants Said", quotes(remarks)),
                        new Section("Dissent", quotes(answer.dissent())),
                        new Section("Next Steps", texts(points.nextSteps())),
                        new Section("Open Questions", texts(answer.openQuestions())))
                .filter(section -> !section.items().isEmpty())
                .toList();
    }

    private static List<String> texts(List<AnswerPoint> points) {
        return points.stream().map(point -> MARKUP.inline(point.text())).toList();
    }

    private List<String> quotes(List<AnswerPoint> points) {
        return points.stream()
                .map(point -> nameOf(point) + ": " + MARKUP.inline(point.text()))
                .distinct()
                .toList();
    }

    private String nameOf(AnswerPoint point) {
        return MARKUP.escape(roster.nameOf(point.from()));
    }

    List<Option> options() {
        return answer.rejected().stream().map(this::option).toList();
    }

    private Option option(AlternativeCandidate alternative) {
        Candidate candidate = alternative.candidate();
        String description = describe(Proposal.of(candidate.seq(), log));
        return new Option(
                heading(alternative.title()),
                description.length() <= MAX_DESCRIPTION_CHARS ? description : "",
                sentences.fateOf(candidate),
                objectionTo(candidate, alternative.objection()));
    }

    private String objectionTo(Candidate candidate, @Nullable AnswerPoint objection) {
        if (objection == null) {
            return "";
        }
        String words = MARKUP.inline(objection.text());
        if (candidate.status().isRuledOut()) {
            return "The reason given was: " + words;
        }
        // A merge says how a draft differs by citing the draft itself.
        return objection.seq() == candidate.seq()
                ? words
                : nameOf(objection) + ", who scored it lowest, said: " + words;
    }

    /** Who took part, by which marks, and where the whole record is. */
    String provenance() {
        List<String> names = roster.ids().stream().map(roster::nameOf).toList();
        List<String> parts = new ArrayList<>();
        if (!names.isEmpty()) {
            String allButLast = String.join(", ", names.subList(0, names.size() - 1));
            parts.add((allButLast.isEmpty() ? "" : allButLast + " and ") + names.get(names.size() - 1) + " took part.");
        }
        parts.add(SeatAgent.describe(answer.seats()));
        parts.add("Scores run from " + answer.room().goal().threshold().scale() + ".");
        parts.add("The whole discussion is in the roomyx log " + answer.log().getFileName() + ".");
        parts.removeIf(String::isEmpty);
        return MARKUP.escape(String.join(" ", parts));
    }
}
