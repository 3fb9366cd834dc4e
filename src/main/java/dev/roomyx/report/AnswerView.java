package dev.roomyx.report;

import dev.roomyx.debate.answer.AlternativeCandidate;
import dev.roomyx.debate.answer.Answer;
import dev.roomyx.debate.answer.AnswerPoint;
import dev.roomyx.debate.answer.BriefPoints;
import dev.roomyx.debate.answer.MergeRecord;
import dev.roomyx.debate.answer.Proposal;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.log.SeatAgent;
import dev.roomyx.owner.Order;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.VerdictText;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An answer as the templates read it. A {@code body} and an item's {@code text} are finished markup, and every other
 * string is plain text.
 *
 * @param decided whether the owner chose it or the room agreed
 * @param grounds a few words on the outcome, such as {@code Leading, but not agreed.}
 * @param acceptance the owner's words on accepting it, as a list of at most one
 * @param moreAlternatives a sentence on those that are not listed, or nothing
 * @param seatAgents a line on which agent played each seat, or nothing
 * @param changes how a merged text differs from the best draft, as a list of at most one
 */
public record AnswerView(
        String question,
        boolean found,
        boolean decided,
        long seq,
        String title,
        String grounds,
        String standing,
        List<Item> acceptance,
        String body,
        List<Version> revisions,
        List<Section> sections,

        List<Option> alternatives,
        String moreAlternatives,
        String seatAgents,
        String usage,
        String log,
        List<Changes> changes) {
    private static final int MAX_ALTERNATIVES = 8;
    private static final String DISSENT = "Dissent";

    /** A point. Its {@code author} is empty unless the text is in their own words. */
    record Item(String author, String text, long source) {}

    /** A list of points under a heading. */
    record Section(String heading, List<Item> items) {}

    /** How the answer differs from the draft {@code source}, as a block of markup. */
    record Changes(long source, String diff) {}

    /** A later pitch that revises the one in {@code body}. */
    record Version(long source, String body) {}

    /** A candidate that is not the answer, with at most one objection. */
    record Option(long source, String title, String status, List<Item> objection) {}

    /** Words an answer in this markup. */
    public static AnswerView of(Answer answer, Markup markup) {
        return of(answer, markup, answer.log().toString());
    }

    /** Like {@link #of(Answer, Markup)}, with other words than the log's path for where the messages are. */
    static AnswerView of(Answer answer, Markup markup, String source) {
        return new Builder(answer, markup, source).build();
    }

    boolean hasAlternatives() {
        return !alternatives.isEmpty();
    }

    /** The sections that open a report, which has the dissent in full further down. */
    List<Section> sectionsBeforeDissent() {
        return sections.stream()
                .filter(section -> !section.heading().equals(DISSENT))
                .toList();
    }

    /** The seqs that the opening of a report links to. */
    Set<Long> citedSeqs() {
        Set<Long> seqs = new HashSet<>(Set.of(seq));
        acceptance.forEach(item -> seqs.add(item.source()));
        revisions.forEach(version -> seqs.add(version.source()));
        changes.forEach(change -> seqs.add(change.source()));
        sections.forEach(section -> section.items().forEach(item -> seqs.add(item.source())));
        return seqs;
    }

    private record Builder(Answer answer, Markup markup, String source) {
        AnswerView build() {
            Proposal proposal = answer.proposal();
            List<Message> versions = proposal == null ? List.of() : proposal.oldestFirst();
            int unlisted = answer.rejected().size() - MAX_ALTERNATIVES;
            return new AnswerView(
                    answer.room().goal().statement(),
                    proposal != null,
                    answer.outcome().isDecided(),
                    proposal == null ? 0 : proposal.versions().get(0).seq(),
                    title(),
                    grounds(),
                    answer.standing(),
                    acceptance(),
                    proposal == null
                            ? ""
                            : markup.render(
                                    proposal.withoutTitle(versions.get(0).body())),
                    versions.stream()
                            .skip(1)
                            .map(pitch -> new Version(pitch.seq(), markup.render(pitch.body())))
                            .toList(),
                    sections(),
                    answer.rejected().stream()
                            .limit(MAX_ALTERNATIVES)
                            .map(this::option)
                            .toList(),
                    unlisted > 0 ? "And " + unlisted + " more." : "",
                    SeatAgent.describe(answer.seats()),
                    answer.usage().calls() == 0 ? "" : answer.usage().describe(),
                    source,
                    changes());
        }

        private List<Changes> changes() {
            MergeRecord merge = answer.merge();
            Proposal proposal = answer.proposal();
            if (merge == null || proposal == null) {
                return List.of();
            }
            List<TextChange> changes = TextChange.between(merge.draft().body(), proposal.text());
            if (changes.isEmpty()) {
                return List.of();
            }
            return List.of(new Changes(merge.draft().seq(), markup.diff(changes)));
        }

        private String title() {
            Proposal proposal = answer.proposal();
            if (proposal != null) {
                return proposal.title();
            }
            return answer.choice().tied().isEmpty() ? "No answer" : "A tie";
        }

        private String grounds() {
            if (!answer.choice().tied().isEmpty()) {
                return "The room rates these options the same.";
            }
            return switch (answer.outcome()) {
                case CHOSEN -> "Chosen by the owner.";
                case AGREED -> "Agreed.";
                case LEADING -> answer.isUncheckedMerge() ? "Merged." : "Leading, but not agreed.";
                case NONE -> answer.awaitsScores() ? "There is no answer yet." : "No candidate stands.";
            };
        }

        private List<Item> acceptance() {
            AnswerPoint words = answer.acceptance();
            if (words == null || words.text().equals(Order.bodyOrDefault(CommandKind.ACCEPT, null))) {
                return List.of();
            }
            return items(List.of(words), false);
        }

        private List<Section> sections() {
            BriefPoints points = answer.points();
            boolean excerpts = points.areExcerpts();
            return Stream.of(
                            new Section("Corrections to this text", items(answer.conceded(), false)),
                            new Section(
                                    "What the checks corrected",
                                    items(
                                            answer.merge() == null
                                                    ? List.of()
                                                    : answer.merge().corrections(),
                                            false)),
                            new Section(excerpts ? "From its best scores" : "Why", items(points.reasons(), excerpts)),
                            new Section(
                                    excerpts ? "From its challenges and lower scores" : "Risks",
                                    items(points.risks(), excerpts)),
                            new Section("Next steps", items(points.nextSteps(), false)),
                            new Section("Open questions", items(answer.openQuestions(), true)),
                            new Section(DISSENT, items(answer.dissent(), true)),
                            new Section("The owner's conditions", items(answer.constraints(), false)))
                    .filter(section -> !section.items().isEmpty())
                    .toList();
        }

        private List<Item> items(List<AnswerPoint> points, boolean inOwnWords) {
            Roster roster = answer.room().roster();
            return points.stream()
                    .map(point -> new Item(
                            inOwnWords ? roster.nameOf(point.from()) : "", markup.inline(point.text()), point.seq()))
                    .toList();
        }

        private Option option(AlternativeCandidate alternative) {
            Candidate candidate = alternative.candidate();
            String score = candidate.score() == null ? "" : " at " + VerdictText.score(candidate);
            AnswerPoint objection = alternative.objection();
            return new Option(
                    candidate.seq(),
                    alternative.title(),
                    candidate.status().word() + score,
                    objection == null ? List.of() : items(List.of(objection), true));
        }
    }
}
