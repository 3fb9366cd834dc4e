package dev.roomyx.debate.format;

import static java.util.stream.Collectors.joining;

import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.PreparedTurn;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.debate.prompt.PromptTemplates;
import dev.roomyx.debate.prompt.QuotedMessage;
import dev.roomyx.debate.prompt.TurnPrompt;
import dev.roomyx.debate.reply.MessageRules;
import dev.roomyx.debate.reply.ReplyRules;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Verdict;
import dev.roomyx.verdict.VerdictText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** Puts together the turns of one phase, from the parts that all prompts share. */
final class TurnComposer {
    private final DebateState debate;
    private final Verdict verdict;
    private final MessageQuoter quoter;

    TurnComposer(DebateState debate, Verdict verdict, MessageQuoter quoter) {
        this.debate = debate;
        this.verdict = verdict;
        this.quoter = quoter;
    }

    /** A turn that shows authors, and in which the seat may also ask the owner or take back a pitch. */
    PreparedTurn talking(TurnRequest request, List<QuotedMessage> material, Map<String, ?> values, MessageRules rules) {
        List<Long> own = verdict.candidates().stream()
                .filter(candidate -> candidate.from().equals(request.seat())
                        && candidate.status().isLive())
                .map(Candidate::seq)
                .toList();
        // Weak models would otherwise ask something in every turn.
        boolean invitesQuestion = !debate.answers().hasOpenQuestion(request.seat());
        PreparedTurn turn = signed(request, material, values, rules.withAsides(own, invitesQuestion));
        String ownSeqs = own.stream().map(String::valueOf).collect(joining(" or "));
        TurnPrompt prompt = turn.prompt()
                .followedBy(PromptTemplates.fill("asides", Map.of("own", ownSeqs, "mayAsk", invitesQuestion)));
        return new PreparedTurn(request, turn.seen(), prompt, turn.rules());
    }

    /** A turn that shows authors, and what was said outside the debate's threads. */
    PreparedTurn signed(TurnRequest request, List<QuotedMessage> material, Map<String, ?> values, ReplyRules rules) {
        List<QuotedMessage> shown = new ArrayList<>(quoter.ownerCommands());
        shown.addAll(quoter.background());
        Set<Long> inMaterial =
                material.stream().map(quoted -> quoted.message().seq()).collect(Collectors.toSet());
        shown.removeIf(quoted -> inMaterial.contains(quoted.message().seq()));
        shown.addAll(material);
        return showing(request, request.subjects(), shown, values, rules);
    }

    /** A turn that shows exactly these messages, with the instruction of its phase filled from {@code values}. */
    PreparedTurn showing(
            TurnRequest request,
            List<Long> subjects,
            List<QuotedMessage> shown,
            Map<String, ?> values,
            ReplyRules rules) {
        TurnPrompt prompt = new TurnPrompt(
                request.seat(),
                request.phase(),
                request.round(),
                subjects,
                PromptTemplates.goal(debate.room()),
                "",
                shown,
                PromptTemplates.fill(request.phase(), values));
        return new PreparedTurn(request, debate.lastSeq(), prompt, rules);
    }

    /** Returns a turn's subjects in an order of the seat's own, which is the same again after a restart. */
    List<Long> shuffledSubjects(TurnRequest request) {
        List<Long> order = new ArrayList<>(request.subjects());
        int seed = Objects.hash(request, quoter.message(order.get(0)).body());
        // Random's first draws are alike for seeds that are alike, and SplittableRandom's are not.
        Collections.shuffle(order, new Random(new SplittableRandom(seed).nextLong()));
        return order;
    }

    /** Such as {@code 1 (yours) borderline at 70; 2 vetoed}. */
    static String standings(List<Candidate> candidates, String seat) {
        return candidates.stream().map(candidate -> standing(candidate, seat)).collect(joining("; "));
    }

    private static String standing(Candidate candidate, String seat) {
        String whose = candidate.from().equals(seat) ? " (yours)" : "";
        String score = candidate.score() == null ? "" : " at " + VerdictText.score(candidate);
        return candidate.seq() + whose + " " + candidate.status().word() + score;
    }
}
