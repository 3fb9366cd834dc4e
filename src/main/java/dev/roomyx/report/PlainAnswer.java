package dev.roomyx.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.roomyx.debate.answer.Agreement;
import dev.roomyx.debate.answer.Answer;
import dev.roomyx.debate.answer.AnswerOutcome;
import dev.roomyx.debate.answer.AnswerPoint;
import dev.roomyx.debate.answer.Proposal;
import dev.roomyx.log.Act;
import dev.roomyx.log.Roster;
import dev.roomyx.log.SeatAgent;
import dev.roomyx.log.Vote;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeMarkdown;
import dev.roomyx.text.SafeText;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Standing;
import dev.roomyx.verdict.VerdictText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An answer as the person who asked reads it: the text itself, ready to use, and below it a few lines on how it stands. None of
 * roomyx's own words come above the rule.
 */
public final class PlainAnswer {
    private static final int NOTE_CHARS = 400;

    private final Answer answer;
    private final Proposal proposal;
    private final Roster roster;
    private final Markup markup;

    private PlainAnswer(Answer answer, Proposal proposal, Markup markup) {
        this.answer = answer;
        this.proposal = proposal;
        this.roster = answer.room().roster();
        this.markup = markup;
    }

    /** Returns {@code null} if there is no answer, or if it is a debate's proposal, which is only understood with its reasons. */
    public static @Nullable PlainAnswer of(Answer answer, Markup markup) {
        Proposal proposal = answer.proposal();
        if (proposal == null
                || !(answer.hasDrafts() || proposal.versions().get(0).does(Act.OPTION))) {
            return null;
        }
        return new PlainAnswer(answer, proposal, markup);
    }

    /** Returns the answer itself, as blocks of markup. */
    public String text() {
        List<String> blocks = new ArrayList<>(List.of(asWritten(proposal.text())));
        answer.conceded().forEach(concession -> blocks.add(asWritten(concession.text())));
        if (!answer.hasDrafts() && !answer.points().areExcerpts()) {
            // An option is only a name, so the brief is its explanation.
            blocks.add(asWritten(bullets(answer.points().reasons())));
            blocks.add(asWritten(answer.points().risks().stream()
                    .map(risk -> Markup.MARKDOWN.inline(risk.text()))
                    .collect(joining(" "))));
        }
        blocks.removeIf(String::isEmpty);
        return String.join("\n\n", blocks);
    }

    /** Rendering a text anew would escape its formulas and change its headings, so a harmless one is left as it is. */
    private String asWritten(String text) {
        String printable = SafeText.block(text).stripTrailing().replaceFirst("^\n+", "");
        return markup == Markup.MARKDOWN && SafeMarkdown.isHarmless(printable) ? printable : markup.render(printable);
    }

    private static String bullets(List<AnswerPoint> points) {
        return points.stream()
                .map(point -> "- " + Markup.MARKDOWN.inline(point.text()))
                .collect(joining("\n"));
    }

    /** Returns the lines on how the answer stands, each as inline markup. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(List.of((standing() + " " + models()).strip()));
        if (answer.voidScores() != null) {
            notes.add(answer.voidScores().describe(answer.outcome()));
        }
        Stream.concat(answer.absences().stream(), answer.verdict().warnings().stream())
                .forEach(warning -> notes.add(markup.escape(warning)));
        List<AnswerPoint> dissent = standingDissent();
        if (!dissent.isEmpty()) {
            String more = dissent.size() == 1 ? "" : " and " + (dissent.size() - 1) + " more";
            notes.add("Dissent from "
                    + markup.escape(roster.nameOf(dissent.get(0).from())) + more + ": "
                    + excerpt(dissent.get(0)));
        }
        answer.openQuestions().stream()
                .limit(1)
                .forEach(question -> notes.add("Only you can settle: " + excerpt(question)));
        if (answer.usage().calls() > 0) {
            notes.add(answer.usage().describe() + ".");
        }
        return notes;
    }

    private String excerpt(AnswerPoint point) {
        return markup.inline(SafeText.excerpt(point.text(), NOTE_CHARS));
    }

    /** Reservations count as backing, and are left to the record, unless they come with a failing score. */
    private List<AnswerPoint> standingDissent() {
        double failMark = answer.room().goal().threshold().failBelow();
        return answer.dissent().stream()
                .filter(point -> candidate().votes().get(point.from()) != Vote.RESERVATIONS
                        || candidate().scores().getOrDefault(point.from(), failMark) < failMark)
                .toList();
    }

    private Candidate candidate() {
        return requireNonNull(answer.choice().candidate());
    }

    private String standing() {
        Candidate candidate = candidate();
        Agreement agreement = answer.agreement();
        List<String> sentences = new ArrayList<>();
        if (answer.outcome() == AnswerOutcome.CHOSEN) {
            sentences.add("You chose this answer.");
        }
        if (agreement != null && agreement.isUnprompted()) {
            sentences.add(share(agreement.seats()) + " gave this answer on their own.");
        }
        if (candidate.status() == Standing.AGREED && candidate.score() == null) {
            return String.join(" ", sentences);
        }
        sentences.add(candidate.votes().isEmpty() ? withoutVote(candidate) : afterVote(candidate));
        return String.join(" ", sentences);
    }

    private String withoutVote(Candidate candidate) {
        if (answer.voidScores() != null && candidate.score() == null) {
            return "It has not been judged by the present rules.";
        }
        if (answer.merge() != null) {
            List<Candidate> checked = answer.verdict().candidates().stream()
                    .filter(draft -> !draft.scores().isEmpty())
                    .toList();
            if (checked.isEmpty()) {
                return "It was merged from the seats' drafts, and nothing was checked.";
            }
            boolean allFailed = checked.stream().allMatch(draft -> draft.status() == Standing.FAILED);
            return (allFailed ? "The checks found every draft misleading. " : "")
                    + "It was merged from the seats' checked drafts, and not checked again.";
        }
        if (answer.hasDrafts()) {
            return "This is one seat's draft. The faults that the checks found have not been put right in it.";
        }
        String verb = answer.outcome() == AnswerOutcome.CHOSEN ? "It has" : "It leads with";
        return verb + " a score of " + VerdictText.score(candidate) + ", and was not put to the vote.";
    }

    private String afterVote(Candidate candidate) {
        String backed = share(candidate.backers()) + " backed it after checking it";
        if (candidate.status() == Standing.BORDERLINE || candidate.status() == Standing.FAILED) {
            return backed + ", but it scored only " + VerdictText.score(candidate) + ", and the pass mark is "
                    + Numbers.plain(answer.room().goal().threshold().passAtOrAbove()) + ".";
        }
        return backed + (candidate.status() == Standing.PASSED ? ", but the room has not agreed." : ".");
    }

    private String share(long seats) {
        return seats == roster.size() ? "All " + seats + " seats" : seats + " of " + roster.size() + " seats";
    }

    private String models() {
        List<String> agents =
                answer.seats().stream().map(SeatAgent::agent).distinct().toList();
        if (agents.size() == 1 && !agents.get(0).equals("outside")) {
            return "The seats were all one model, " + markup.escape(agents.get(0)) + ".";
        }
        return markup.escape(SeatAgent.describe(answer.seats()));
    }
}
