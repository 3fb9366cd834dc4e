package dev.roomyx.review.format;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.PreparedTurn;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.debate.format.MessageQuoter;
import dev.roomyx.debate.prompt.NameMasker;
import dev.roomyx.debate.prompt.PromptTemplates;
import dev.roomyx.debate.prompt.QuotedMessage;
import dev.roomyx.debate.prompt.TurnPrompt;
import dev.roomyx.debate.reply.MessageRules;
import dev.roomyx.log.FindingMark;
import dev.roomyx.log.Goal;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Turn;
import dev.roomyx.review.material.FileExcerpt;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.material.MaterialPart;
import dev.roomyx.review.material.ReviewedFile;
import dev.roomyx.review.result.Finding;
import dev.roomyx.review.result.ReportedFinding;
import dev.roomyx.review.result.ReviewTracker;
import dev.roomyx.text.Xml;
import dev.roomyx.verdict.VerdictText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Composes the turns of a review. All that they need of the log is read at once, since a turn may be divided later, on
 * its seat's thread.
 */
final class ReviewPrompts {

    private static final int LINES_AROUND_A_FINDING = 30;
    private static final int OTHER_FINDINGS_SHOWN = 40;
    private static final int FINDINGS_SHOWN_IN_A_REPLY = 20;

    private final Material material;
    private final ReviewTracker review;
    private final long seen;
    private final String goal;
    private final MessageQuoter quoter;
    private final List<QuotedMessage> ownerCommands;
    private final NameMasker masker;
    private final List<FindingMark> reportedKeys;

    ReviewPrompts(Material material, DebateState debate, LogSnapshot log) {
        Goal asked = debate.room().goal();
        this.material = material;
        this.review = debate.tracker(ReviewTracker.class);
        this.seen = debate.lastSeq();
        this.goal = Xml.element(
                "goal",
                PromptTemplates.fill("review-goal", Map.of("statement", asked.statement(), "focus", asked.criteria())));
        this.quoter = new MessageQuoter(debate, log);
        this.reportedKeys = review.reportedKeys();
        this.ownerCommands = quoter.ownerCommands();
        // The default seats are named for their lenses, which are ordinary words in a finding.
        this.masker = new NameMasker(
                debate.room().roster(),
                List.of(asked.statement(), asked.criteria(), "correctness, security, design, tests and design"));
    }

    PreparedTurn prepare(TurnRequest request) {
        return switch (request.phase()) {
            case Turn.FIND_PHASE ->
                find(
                        request,
                        material.parts().get((int) request.round() - 1),
                        material.parts().size() > 1);
            case Turn.VERIFY_PHASE -> verify(request, request.subjects(), findingsAround(request.subjects()));
            default -> reply(request);
        };
    }

    private PreparedTurn find(TurnRequest request, MaterialPart part, boolean isPartial) {
        TurnPrompt prompt = prompt(
                request,
                List.of(),
                part.render(),
                List.of(),
                PromptTemplates.fill("find", Map.of("partial", isPartial, "keys", reportedKeysIn(part))));
        return new PreparedTurn(
                request,
                seen,
                prompt,
                new FindingRules(material, request.round(), part.paths()),
                () -> part.divide().stream()
                        .map(smaller -> find(request, smaller, true))
                        .toList());
    }

    private String reportedKeysIn(MaterialPart part) {
        Set<String> paths = Set.copyOf(part.paths());
        return reportedKeys.stream()
                .filter(key -> paths.contains(key.path()))
                .map(FindingMark::location)
                .collect(joining(", "));
    }

    /** The findings to judge, and others that they may duplicate: those in the same files first, and then the latest. */
    private List<Message> findingsAround(List<Long> subjects) {
        Set<String> paths =
                subjects.stream().map(seq -> markOf(quoter.message(seq)).path()).collect(Collectors.toSet());
        Stream<Long> others = review.openReports().stream()
                .filter(report -> !subjects.contains(report.seq()))
                .sorted(Comparator.comparing((ReportedFinding report) ->
                                !paths.contains(report.mark().path()))
                        .thenComparing(report -> -report.seq()))
                .limit(OTHER_FINDINGS_SHOWN)
                .map(ReportedFinding::seq);
        return Stream.concat(subjects.stream(), others)
                .sorted()
                .map(quoter::message)
                .toList();
    }

    /** Findings are shown without their authors, and without any votes. */
    private PreparedTurn verify(TurnRequest request, List<Long> subjects, List<Message> findings) {
        List<QuotedMessage> shown = new ArrayList<>();
        List<FindingMark> places = new ArrayList<>();
        for (Message finding : findings) {
            boolean isSubject = subjects.contains(finding.seq());
            String text = masker.maskNames(isSubject ? finding.body() : VerdictText.title(finding));
            shown.add(new QuotedMessage(
                    finding.withBody(text),
                    null,
                    isSubject ? QuotedMessage.Importance.ESSENTIAL : QuotedMessage.Importance.BACKGROUND,
                    null));
            if (isSubject) {
                places.add(markOf(finding));
            }
        }
        TurnPrompt prompt =
                prompt(request, subjects, codeAround(places), shown, PromptTemplates.fill("verify", Map.of()));
        MessageRules rules = VerificationForm.rules(
                subjects, findings.stream().map(Message::seq).toList());
        return new PreparedTurn(
                request,
                seen,
                prompt,
                rules,
                () -> halvesOf(subjects).stream()
                        .map(half -> verify(request, half, findings))
                        .toList());
    }

    private static List<List<Long>> halvesOf(List<Long> seqs) {
        int middle = seqs.size() / 2;
        return middle == 0 ? List.of() : List.of(seqs.subList(0, middle), seqs.subList(middle, seqs.size()));
    }

    private PreparedTurn reply(TurnRequest request) {
        List<Finding> findings =
                review.findings().stream().limit(FINDINGS_SHOWN_IN_A_REPLY).toList();
        List<QuotedMessage> shown = new ArrayList<>();
        for (Finding finding : findings) {
            shown.add(quoter.quote(finding.main().seq(), QuotedMessage.Importance.ESSENTIAL, null));
            finding.votes()
                    .forEach(vote -> shown.add(quoter.quote(vote.seq(), QuotedMessage.Importance.SUPPORTING, null)));
        }
        String statuses = findings.stream()
                .map(finding -> finding.main().seq() + " " + finding.status().word())
                .collect(joining("; "));
        String code = material.parts().size() == 1
                ? material.parts().get(0).render()
                : codeAround(
                        findings.stream().map(finding -> finding.main().mark()).toList());
        TurnPrompt prompt = prompt(
                request,
                request.subjects(),
                code,
                shown,
                PromptTemplates.fill("review-reply", Map.of("statuses", statuses)));
        return new PreparedTurn(request, seen, prompt, MessageRules.forAnswers(request.subjects()));
    }

    private String codeAround(List<FindingMark> places) {
        Map<String, Set<Long>> linesByPath = places.stream()
                .collect(groupingBy(
                        FindingMark::path, TreeMap::new, Collectors.mapping(FindingMark::line, Collectors.toSet())));
        List<FileExcerpt> excerpts = new ArrayList<>();
        linesByPath.forEach((path, lines) -> {
            ReviewedFile file = material.fileNamed(path);
            if (file != null) {
                excerpts.add(file.around(line -> lines.contains((long) line.number()), LINES_AROUND_A_FINDING));
            }
        });
        return new MaterialPart(excerpts).render();
    }

    private static FindingMark markOf(Message finding) {
        return requireNonNull(finding.marks().review().finding());
    }

    private TurnPrompt prompt(
            TurnRequest request, List<Long> subjects, String code, List<QuotedMessage> shown, String instruction) {
        List<QuotedMessage> messages =
                Stream.concat(shown.stream(), ownerCommands.stream()).toList();
        return new TurnPrompt(
                request.seat(), request.phase(), request.round(), subjects, goal, code, messages, instruction);
    }
}
