package dev.roomyx.web.room;

import dev.roomyx.debate.answer.Proposal;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomLog;
import dev.roomyx.report.Markup;
import dev.roomyx.report.ScoreScale;
import dev.roomyx.text.Numbers;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.web.catalog.RoomCatalog;
import dev.roomyx.web.catalog.RoomDigest;
import dev.roomyx.web.catalog.RoomDigests;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.server.ResponseStatusException;

/** The pages for reading closely: one message, one candidate's thread, and candidates side by side. */
@Controller
@RequestMapping("/rooms/{room}")
class CandidateController {
    private static final int MAX_THREAD = 300;
    private static final int MAX_COLUMNS = 6;

    private final RoomCatalog catalog;
    private final RoomDigests digests;

    CandidateController(RoomCatalog catalog, RoomDigests digests) {
        this.catalog = catalog;
        this.digests = digests;
    }

    /** One candidate in a comparison: its whole text, and what was said of its latest version. */
    record Column(CandidateCard card, String html, List<MessageView> judgements) {}

    @ModelAttribute("goal")
    String goal(@PathVariable String room) {
        return DecisionView.headingOf(catalog.require(room).log().state().goal());
    }

    @GetMapping("/messages/{seq}")
    String message(@PathVariable String room, @PathVariable long seq, Model model) {
        try (LogSnapshot log = catalog.require(room).log().snapshot()) {
            model.addAttribute("title", "Message " + seq)
                    .addAttribute("messages", List.of(MessageView.whole(require(seq, log), log)));
        }
        return "message-page";
    }

    @GetMapping("/candidates/{seq}")
    String thread(@PathVariable String room, @PathVariable long seq, Model model) {
        RoomLog file = catalog.require(room).log();
        List<Long> thread = digests.threadOf(file, seq);
        RoomDigest digest = digests.of(file);
        long latest = thread.stream()
                .filter(digest.threads()::containsKey)
                .reduce((earlier, later) -> later)
                .orElse(seq);
        int leftOut = Math.max(0, thread.size() - MAX_THREAD);
        try (LogSnapshot log = file.snapshot()) {
            CandidateCard card = card(digest.threads().containsKey(seq) ? seq : latest, digest, log);
            model.addAttribute("title", card.title())
                    .addAttribute("card", card)
                    .addAttribute("scale", ScoreScale.of(digest.answer()))
                    .addAttribute("leftOut", leftOut == 0 ? "" : Numbers.count(leftOut, "earlier message"))
                    .addAttribute("messages", inThreadOrder(thread.subList(leftOut, thread.size()), log));
        }
        return "thread";
    }

    /** Keeps the order of the log, except that an answer follows the message that it answers. */
    private static List<MessageView> inThreadOrder(List<Long> seqs, LogSnapshot log) {
        Map<Long, Long> groups = new HashMap<>();
        List<Message> messages = seqs.stream().map(seq -> require(seq, log)).toList();
        for (Message message : messages) {
            Long groupOfParent = message.is(Kind.ANSWER) ? groups.get(message.inReplyTo()) : null;
            groups.put(message.seq(), Objects.requireNonNullElse(groupOfParent, message.seq()));
        }
        return messages.stream()
                .sorted(Comparator.comparing(message -> groups.getOrDefault(message.seq(), 0L)))
                .map(message -> MessageView.of(message, log))
                .toList();
    }

    /** With fewer than two chosen, it compares the best three. */
    @GetMapping("/compare")
    String compare(
            @PathVariable String room, @RequestParam(name = "seq", defaultValue = "") List<Long> chosen, Model model) {
        RoomLog file = catalog.require(room).log();
        RoomDigest digest = digests.of(file);
        Stream<Long> best =
                digest.answer().verdict().ranked().stream().map(Candidate::seq).filter(digest.threads()::containsKey);
        List<Long> seqs = Stream.concat(chosen.stream(), best)
                .distinct()
                .limit(chosen.size() < 2 ? 3 : Math.min(chosen.size(), MAX_COLUMNS))
                .toList();
        try (LogSnapshot log = file.snapshot()) {
            model.addAttribute("title", "Side by side")
                    .addAttribute("scale", ScoreScale.of(digest.answer()))
                    .addAttribute(
                            "columns",
                            seqs.stream()
                                    .map(seq -> column(card(seq, digest, log), digests.threadOf(file, seq), log))
                                    .toList());
        }
        return "compare";
    }

    private static Column column(CandidateCard card, List<Long> thread, LogSnapshot log) {
        List<MessageView> judgements = thread.stream()
                .skip(Math.max(0, thread.size() - MAX_THREAD))
                .map(log::find)
                .filter(message -> message != null
                        && Objects.equals(message.inReplyTo(), card.seq())
                        && (message.score() != null || message.is(Kind.CHALLENGE)))
                .map(message -> MessageView.of(Objects.requireNonNull(message), log))
                .toList();
        Proposal proposal = Proposal.of(card.seq(), log);
        return new Column(card, Markup.HTML.render(proposal.withoutTitle(proposal.text())), judgements);
    }

    private static CandidateCard card(long seq, RoomDigest digest, LogSnapshot log) {
        Candidate candidate = digest.answer().verdict().candidate(seq);
        if (candidate == null) {
            throw new ResponseStatusException(HttpStatus.NOT_FOUND, "Message " + seq + " is no candidate.");
        }
        return CandidateCard.of(candidate, digest, log);
    }

    private static Message require(long seq, LogSnapshot log) {
        Message message = log.find(seq);
        if (message == null) {
            throw new ResponseStatusException(HttpStatus.NOT_FOUND, "The room has no message " + seq + ".");
        }
        return message;
    }
}
