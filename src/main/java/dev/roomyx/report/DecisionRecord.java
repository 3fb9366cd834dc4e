package dev.roomyx.report;

import java.util.List;

/**
 * The model of the report's Mustache templates, which read its components by name. A {@code body} or
 * {@code criteriaBody} is finished markup. Every other string is plain text, which the templates escape. A list of at
 * most one element stands for an optional section.
 */
record DecisionRecord(
        Header header,
        AnswerView answer,
        boolean awaitsScores,
        Outcome outcome,
        Axis axis,
        List<Option> candidates,
        List<Entry> dissent,
        List<Entry> challenges,
        List<Entry> commands,
        List<Entry> edits,
        List<TokenUse> tokens,
        Iterable<Entry> transcript) {

    record Header(
            String goal,
            String criteriaBody,
            String bar,
            String firstGoal,
            String participants,
            String source,
            String date,
            String damage) {}

    record Outcome(String sentence, List<Option> winner) {}

    /** The marks on the chart. Each {@code ...At} is a percentage of its width. */
    record Axis(String fail, String failAt, String pass, String passAt, String end) {}

    /** A candidate, with its scores and votes as text. */
    record Option(
            long seq,
            String author,
            String title,
            String status,
            String score,
            String scoreAt,
            String spread,
            String scores,
            String votes,
            String backers,
            String obstacle,
            List<Dot> dots) {}

    /** One participant's score on the chart. */
    record Dot(String label, String at) {}

    /** A message, as the transcript and the other lists quote it. */
    record Entry(
            long seq,
            String author,
            int hue,
            boolean fromOwner,
            boolean cited,
            String label,
            String time,
            String body,
            String change,
            List<Reply> reply) {}

    /** The message that an entry replies to. */
    record Reply(long seq, String author, String excerpt) {}

    boolean hasCandidates() {
        return !candidates.isEmpty();
    }

    boolean hasDissent() {
        return !dissent.isEmpty();
    }

    boolean hasChallenges() {
        return !challenges.isEmpty();
    }

    boolean hasCommands() {
        return !commands.isEmpty();
    }

    boolean hasEdits() {
        return !edits.isEmpty();
    }

    boolean hasTokens() {
        return !tokens.isEmpty();
    }
}
