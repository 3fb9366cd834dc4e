package dev.roomyx.cli.run;

import static java.util.Objects.requireNonNull;

import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.answer.Answer;
import dev.roomyx.debate.answer.AnswerOutcome;
import dev.roomyx.debate.answer.AnswerPoint;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Turn;
import dev.roomyx.text.SafeText;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Standing;
import dev.roomyx.verdict.VerdictText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

/** The commands with which the owner can go on from a run that has stopped. */
final class NextCommandHints {
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:@%+=,-]+");

    private final Answer answer;
    private final String roomId;
    private final long rounds;
    private final long maxRounds;
    private final List<String> lines = new ArrayList<>();

    NextCommandHints(Answer answer, LogSnapshot snapshot, String roomId, long maxRounds) {
        this.answer = answer;
        this.maxRounds = maxRounds;
        this.roomId = roomId;
        this.rounds = StreamSupport.stream(snapshot.after(0).spliterator(), false)
                .map(Message::turn)
                .filter(Objects::nonNull)
                .mapToLong(Turn::round)
                .max()
                .orElse(0);
    }

    String afterRun(StopReason reason) {
        return describe(reason, "roomyx run " + roomId);
    }

    String afterAsk(StopReason reason) {
        String hints = describe(reason, askAgain());
        return answer.proposal() == null
                ? hints
                : hints + "\n  See the reasons: roomyx room answer " + roomId + " --why";
    }

    private String askAgain() {
        return "roomyx ask --continue --log " + roomId;
    }

    private String describe(StopReason reason, String runAgain) {
        lines.add("To go on:");
        Candidate candidate = answer.choice().candidate();
        if (answer.outcome() == AnswerOutcome.CHOSEN) {
            add(
                    "Take the choice back",
                    steer("veto \"<why>\" --target " + requireNonNull(candidate).seq()) + " && "
                            + withRounds(runAgain, rounds + 1));
        } else {
            addWaysToRunAgain(reason, runAgain);
        }
        if (answer.outcome() == AnswerOutcome.LEADING) {
            addWaysToSettle(requireNonNull(candidate), withRounds(runAgain, rounds));
        }
        answer.choice()
                .tied()
                .forEach(option -> add("Accept #" + option.seq(), steer("accept --target " + option.seq())));
        answer.openQuestions().stream()
                .map(AnswerPoint::from)
                .distinct()
                .filter(PLAIN_WORD.asMatchPredicate())
                .limit(3)
                .forEach(seat -> add(
                        "Answer " + answer.room().roster().nameOf(seat),
                        askAgain() + " --to " + seat + " \"<your answer>\""));
        add("Ask a follow-up", askAgain() + " \"<question>\"");
        return String.join("\n", lines);
    }

    private void addWaysToRunAgain(StopReason reason, String runAgain) {
        String constrain = steer("constraint \"<what it must do>\"");
        switch (reason) {
            case MAX_ROUNDS -> add("Hold another round", runAgain + " --max-rounds " + (rounds + 1));
            case PLATEAU ->
                add(
                        "More rounds alone change nothing, so give the room something new",
                        constrain + " && " + withRounds(runAgain, rounds + 1));
            case BUDGET ->
                add(
                        "Continue with a fresh budget, which is the same unless you give --max-cost, --max-tokens or --max-minutes",
                        withRounds(runAgain, rounds));
            case OWNER -> add("Continue", withRounds(runAgain, rounds));
            case NO_SEATS ->
                add(
                        "Mend the absent seats, or give a longer --turn-timeout or another --agent",
                        withRounds(runAgain, rounds));
            case MERGED -> add("Have the merged text checked", runAgain);
            case SCORED -> {
                if (answer.verdict().candidates().stream()
                        .allMatch(option -> option.from().equals(Roster.OWNER))) {
                    add("Have the options judged again", constrain + " && " + runAgain);
                } else if (answer.dissent().isEmpty() && answer.merge() != null) {
                    add("Have it written again", constrain + " && " + withRounds(runAgain, rounds + 1));
                } else {
                    add("Have it mended", withRounds(runAgain, rounds + 1));
                }
            }
            case MET, ACCEPTED, ANSWERED, REVIEWED, INCOMPLETE -> {}
        }
    }

    private void addWaysToSettle(Candidate leader, String runAgain) {
        add("Accept #" + leader.seq(), steer("accept --target " + leader.seq()));
        if (leader.status() == Standing.BORDERLINE && !answer.hasDrafts()) {
            add(
                    "Lower the pass mark and have it voted on",
                    "roomyx room edit " + roomId + " --pass " + VerdictText.score(leader) + " && " + runAgain);
        }
    }

    private String steer(String command) {
        return "roomyx room steer " + roomId + " " + command;
    }

    private String withRounds(String runAgain, long needed) {
        return needed > maxRounds ? runAgain + " --max-rounds " + needed : runAgain;
    }

    private void add(String purpose, String command) {
        lines.add(SafeText.line("  " + purpose + ": " + command));
    }
}
