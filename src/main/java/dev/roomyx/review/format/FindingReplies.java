package dev.roomyx.review.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.TurnResult;
import dev.roomyx.debate.prompt.PromptTemplates;
import dev.roomyx.debate.prompt.TurnPrompt;
import dev.roomyx.debate.reply.CheckedReply;
import dev.roomyx.debate.reply.ReplyKind;
import dev.roomyx.debate.reply.ReplyReader;
import dev.roomyx.debate.reply.SeatMessage;
import dev.roomyx.debate.reply.TurnReplies;
import dev.roomyx.log.FindingMark;
import dev.roomyx.log.Severity;
import dev.roomyx.log.UnplacedMark;
import dev.roomyx.text.SafeText;
import dev.roomyx.verdict.VerdictText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/**
 * Gathers a seat's findings on one part. The part counts as read only once a reply is whole and has room left. Until then the seat
 * is asked for the rest, for as long as that brings new findings. A finding without a place is sent back once, and is kept if it
 * still has none.
 */
final class FindingReplies implements TurnReplies {

    private static final int MAX_REPLIES = 6;

    private record Claim(String location, String title, Severity severity) {}

    private final TurnPrompt prompt;
    private final FindingRules rules;
    private final IntSupplier findingLimit;
    private final Map<Claim, SeatMessage> placed = new LinkedHashMap<>();
    private final Map<Claim, SeatMessage> unplaced = new LinkedHashMap<>();
    private final Map<Long, SeatMessage> fixed = new LinkedHashMap<>();
    private int limitBeforeCall;
    private int replies;

    /** Creates a collector for an agent whose replies may hold as many findings as {@code findingLimit} says at the time. */
    FindingReplies(TurnPrompt prompt, FindingRules rules, IntSupplier findingLimit) {
        this.prompt = prompt;
        this.rules = rules;
        this.findingLimit = findingLimit;
        this.limitBeforeCall = findingLimit.getAsInt();
    }

    @Override
    public Next add(TurnResult result) {
        replies++;
        CheckedReply reply = new ReplyReader(rules).read(result.text());
        int placedBefore = placed.size();
        Set<Claim> sentBack = Set.copyOf(unplaced.keySet());
        keep(reply.messages());
        boolean mayAskAgain = replies == 1 || (placed.size() > placedBefore && replies < MAX_REPLIES);
        String fault = result.problem() == TurnResult.Problem.CUT_OFF ? CUT_OFF : reply.fault();
        // A reply can show that the server takes another schema than the call was made with.
        boolean isFull = reply.messages().size() >= Math.min(limitBeforeCall, findingLimit.getAsInt());
        limitBeforeCall = findingLimit.getAsInt();
        if (fault == null && !isFull) {
            boolean lacksAPlace = !sentBack.containsAll(unplaced.keySet());
            return lacksAPlace && (mayAskAgain || sentBack.isEmpty()) ? askForTheRest("", "") : new Done();
        }
        if (mayAskAgain) {
            return askForTheRest(
                    requireNonNullElse(fault, "it was full"), reply.messages().isEmpty() ? result.text() : "");
        }
        if (fault == null) {
            return new GiveUp(
                    "its last reply was still full, so it may have more findings. Review fewer files at a time.");
        }
        return TurnReplies.invalidTwice(fault, result.text());
    }

    private void keep(List<SeatMessage> findings) {
        List<Claim> newlyPlaced = new ArrayList<>();
        for (SeatMessage finding : findings) {
            FindingMark mark = finding.marks().review().finding();
            if (finding.kind() == ReplyKind.FIXED) {
                fixed.put(requireNonNull(finding.inReplyTo()), finding);
                continue;
            }
            if (mark == null) {
                keepUnplaced(finding);
                continue;
            }
            Claim claim = new Claim(mark.location(), VerdictText.titleOf(finding.body()), mark.severity());
            if (placed.putIfAbsent(claim, finding) == null && replies > 1) {
                newlyPlaced.add(claim);
            }
        }
        newlyPlaced.forEach(this::settle);
    }

    private void keepUnplaced(SeatMessage finding) {
        UnplacedMark lost = markOf(finding);
        if (!lost.isBrokenOff() || placed.keySet().stream().noneMatch(claim -> mends(claim, lost))) {
            unplaced.putIfAbsent(new Claim(lost.path(), VerdictText.titleOf(lost.text()), lost.severity()), finding);
        }
    }

    /** Forgets one finding without a place that has now come again with one. */
    private void settle(Claim claim) {
        unplaced.values().stream()
                .filter(finding -> mends(claim, markOf(finding)))
                .findFirst()
                .ifPresent(unplaced.values()::remove);
    }

    /** Whether a placed finding is the lost one. It needs that one's title and severity, or the start of the title if no more came. */
    private static boolean mends(Claim claim, UnplacedMark lost) {
        String title = VerdictText.titleOf(lost.text());
        boolean isAsSevere = claim.severity().reaches(lost.severity());
        if (lost.isBrokenOff()) {
            return title.isEmpty() ? isAsSevere : claim.title().startsWith(title);
        }
        return claim.title().equalsIgnoreCase(title) && isAsSevere;
    }

    private static UnplacedMark markOf(SeatMessage unplacedFinding) {
        return requireNonNull(unplacedFinding.marks().review().unplaced());
    }

    private AskAgain askForTheRest(String fault, String unusedReply) {
        String request = PromptTemplates.fill(
                "find-again",
                Map.of(
                        "fault",
                        fault,
                        "reply",
                        SafeText.excerpt(unusedReply, MAX_QUOTED_REPLY_CHARS),
                        "kept",
                        placed.keySet().stream()
                                .map(claim -> claim.location() + " " + claim.title())
                                .toList(),
                        "unplaced",
                        unplaced.values().stream()
                                .map(FindingReplies::markOf)
                                .map(FindingReplies::describe)
                                .toList()));
        return new AskAgain(prompt.followedBy(request), rules);
    }

    private static String describe(UnplacedMark lost) {
        return "path: " + lost.path() + "\nquote: " + lost.quote() + "\nseverity: "
                + lost.severity().word() + "\nbody: " + lost.text();
    }

    @Override
    public List<SeatMessage> messages() {
        return Stream.of(placed.values(), unplaced.values(), fixed.values())
                .flatMap(Collection::stream)
                .toList();
    }
}
