package dev.roomyx.web.room;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Roster;
import dev.roomyx.report.ReportFormat;
import dev.roomyx.run.RoomResult;
import dev.roomyx.web.catalog.RoomCatalog;
import dev.roomyx.web.catalog.RoomDigests;
import dev.roomyx.web.catalog.RoomEvents;
import dev.roomyx.workspace.Room;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

/** A room's page, the parts of it that change, and its exports. */
@Controller
@RequestMapping("/rooms/{room}")
class RoomController {
    private final RoomCatalog catalog;
    private final RoomDigests digests;
    private final DecisionViews decisions;
    private final RoomEvents events;

    RoomController(RoomCatalog catalog, RoomDigests digests, DecisionViews decisions, RoomEvents events) {
        this.catalog = catalog;
        this.digests = digests;
        this.decisions = decisions;
        this.events = events;
    }

    /** An entry of a drop-down list. */
    record Choice(String value, String label, boolean selected) {}

    @ModelAttribute("filter")
    MessageFilter filter(
            @RequestParam(defaultValue = "") String from,
            @RequestParam(defaultValue = "") String kind,
            @RequestParam(defaultValue = "") String q) {
        return new MessageFilter(from, kind, q.strip());
    }

    /** With {@code at}, the timeline holds that message. */
    @GetMapping
    String page(
            @PathVariable String room,
            @RequestParam(required = false) @Nullable Long at,
            @ModelAttribute(name = "filter", binding = false) MessageFilter filter,
            Model model) {
        Room opened = catalog.require(room);
        try (LogSnapshot log = opened.log().snapshot()) {
            model.addAttribute("title", DecisionView.headingOf(log.state().goal()))
                    .addAttribute(
                            "timeline",
                            at == null
                                    ? Timeline.before(Long.MAX_VALUE, filter, log)
                                    : Timeline.around(at, filter, log))
                    .addAttribute("authors", authorChoices(log.state().roster(), filter))
                    .addAttribute("kinds", kindChoices(filter));
        }
        DecisionView decision = digests.isReady(opened.log()) ? decisions.of(opened) : null;
        model.addAttribute("decision", decision)
                .addAttribute(
                        "showsTimeline", at != null || filter.isActive() || decision == null || decision.showsDebate());
        return "room";
    }

    private static List<Choice> authorChoices(Roster roster, MessageFilter filter) {
        return Stream.concat(roster.ids().stream(), Stream.of(Roster.OWNER, Roster.DISPATCHER))
                .map(id -> new Choice(id, Author.of(id, roster).name(), id.equals(filter.from())))
                .toList();
    }

    private static List<Choice> kindChoices(MessageFilter filter) {
        return Stream.of(Kind.values())
                .map(kind -> new Choice(
                        kind.word(),
                        kind == Kind.VOTE ? "score or vote" : kind.word().replace('_', ' '),
                        kind.word().equals(filter.kind())))
                .toList();
    }

    @GetMapping("/decision")
    String decision(@PathVariable String room, Model model) {
        model.addAttribute("decision", decisions.of(catalog.require(room)));
        return "room-live";
    }

    @GetMapping(path = "/timeline", params = "after")
    String later(
            @PathVariable String room,
            @RequestParam long after,
            @ModelAttribute(name = "filter", binding = false) MessageFilter filter,
            Model model) {
        try (LogSnapshot log = catalog.require(room).log().snapshot()) {
            model.addAttribute("timeline", Timeline.after(after, filter, log));
        }
        return "timeline-later";
    }

    @GetMapping(path = "/timeline", params = "before")
    String earlier(
            @PathVariable String room,
            @RequestParam long before,
            @ModelAttribute(name = "filter", binding = false) MessageFilter filter,
            Model model) {
        try (LogSnapshot log = catalog.require(room).log().snapshot()) {
            model.addAttribute("timeline", Timeline.before(before, filter, log));
        }
        return "timeline-earlier";
    }

    /** Streams the room's changes. Naming the type refuses the shell, which would wait for the stream's end. */
    @GetMapping(path = "/events", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
    SseEmitter events(@PathVariable String room) {
        return events.watch(catalog.require(room));
    }

    @GetMapping("/export/{format}")
    void export(@PathVariable String room, @PathVariable String format, HttpServletResponse response)
            throws IOException {
        Room opened = catalog.require(room);
        ReportFormat report = ReportFormat.parse(format);
        Consumer<OutputStream> content = RoomResult.of(opened.log()).report(report);
        String stem = opened.log().path().getFileName().toString().replaceFirst("\\.jsonl$", "");
        String name = stem + (report == ReportFormat.ADR ? ".adr.md" : "." + report.word());
        response.setContentType(
                report == ReportFormat.HTML ? "text/html;charset=UTF-8" : "text/markdown;charset=UTF-8");
        response.setHeader(
                HttpHeaders.CONTENT_DISPOSITION,
                ContentDisposition.attachment().filename(name, UTF_8).build().toString());
        content.accept(response.getOutputStream());
    }
}
