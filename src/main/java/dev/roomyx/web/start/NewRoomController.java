package dev.roomyx.web.start;

import dev.roomyx.debate.RunLimits;
import dev.roomyx.error.SettingException;
import dev.roomyx.log.Person;
import dev.roomyx.log.Roster;
import dev.roomyx.run.LargeRunException;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.RunFormat;
import dev.roomyx.text.RandomTokens;
import dev.roomyx.text.SafeText;
import dev.roomyx.web.catalog.RoomCatalog;
import dev.roomyx.web.page.FormReplies;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.RoomDefaults;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.validation.BindException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** The form that starts a room or a review, and the button that starts the demo. */
@Controller
class NewRoomController {
    private static final int SEAT_ROWS = 6;

    /** The header that names the input which a refusal is about. */
    private static final String FIELD_HEADER = "Roomyx-Field";

    private final NewRoomService newRooms;
    private final RoomCatalog catalog;
    private final AgentChoices agents;
    private final DemoRooms demo;
    private final LogFolder folder;
    private final CommandEnvironment environment;

    NewRoomController(
            NewRoomService newRooms,
            RoomCatalog catalog,
            AgentChoices agents,
            DemoRooms demo,
            LogFolder folder,
            CommandEnvironment environment) {
        this.newRooms = newRooms;
        this.catalog = catalog;
        this.agents = agents;
        this.demo = demo;
        this.folder = folder;
        this.environment = environment;
    }

    /** A row of the form's seats. */
    record SeatRow(int index, String name) {
        int number() {
            return index + 1;
        }
    }

    record PersonaChoice(String name, String label) {}

    @GetMapping("/new")
    String askForm(Model model) {
        return form("Ask a room", RunFormat.DEBATE.usualSeats(), model.addAttribute("isReview", false));
    }

    @GetMapping("/new/review")
    String reviewForm(Model model) {
        return form("Review a change", RunFormat.REVIEW.usualSeats(), model.addAttribute("isReview", true));
    }

    private String form(String title, List<Person> usualSeats, Model model) {
        List<SeatRow> rows = IntStream.range(0, SEAT_ROWS)
                .mapToObj(index -> new SeatRow(
                        index, index < usualSeats.size() ? usualSeats.get(index).name() : ""))
                .toList();
        RoomDefaults defaults = RoomDefaults.read(folder.config(), environment.home());
        RunLimits limits = defaults.limits();
        AgentChoices.Found found = agents.find();
        boolean choosesAgents =
                defaults.settingsFor(new Roster(usualSeats)).agents().isEmpty();
        model.addAttribute("title", title)
                .addAttribute("request", RandomTokens.token())
                .addAttribute("agents", found)
                .addAttribute("estimatesOnRequest", choosesAgents && found.hasUnlistedModel())
                .addAttribute("isInRepository", newRooms.isInRepository())
                .addAttribute(
                        "personas",
                        newRooms.personas().list().stream()
                                .map(persona -> new PersonaChoice(
                                        persona.name(),
                                        SafeText.excerpt(
                                                persona.summary().isBlank() ? persona.name() : persona.summary(), 80)))
                                .toList())
                .addAttribute("seatRows", rows)
                .addAttribute("usualRounds", limits.rounds())
                .addAttribute("usualMinutes", limits.time().toMinutes());
        return "new";
    }

    /** The part of the first page that says whether any agent can take a seat. */
    @GetMapping("/new/agents")
    String agents(Model model) {
        model.addAttribute("agents", agents.find());
        return "agents";
    }

    @PostMapping("/new")
    ResponseEntity<String> ask(NewRoomForm form) {
        return FormReplies.goTo(newRooms.start(form, RunFormat.DEBATE));
    }

    @PostMapping("/new/review")
    ResponseEntity<String> review(NewRoomForm form) {
        return FormReplies.goTo(newRooms.start(form, RunFormat.REVIEW));
    }

    @PostMapping("/new/estimate")
    String estimateQuestion(NewRoomForm form, Model model) {
        model.addAttribute("estimate", newRooms.estimate(form, RunFormat.DEBATE));
        return "estimate";
    }

    @PostMapping("/new/review/estimate")
    String estimateReview(NewRoomForm form, Model model) {
        model.addAttribute("estimate", newRooms.estimate(form, RunFormat.REVIEW));
        return "estimate";
    }

    @PostMapping("/demo")
    ResponseEntity<String> demo() {
        return FormReplies.goTo(catalog.add(demo.play(null)));
    }

    /** Asks what the command line asks before a large run. The page knows the question by its status. */
    @ExceptionHandler
    ResponseEntity<String> askFirst(LargeRunException refusal) {
        return FormReplies.failed(HttpStatus.PRECONDITION_REQUIRED, refusal.warning() + " Go ahead?");
    }

    @ExceptionHandler
    ResponseEntity<String> refusedField(FieldException refusal) {
        ResponseEntity<String> reply = FormReplies.failed(HttpStatus.UNPROCESSABLE_CONTENT, refusal.getMessage());
        return ResponseEntity.status(reply.getStatusCode())
                .headers(reply.getHeaders())
                .header(FIELD_HEADER, refusal.field())
                .body(reply.getBody());
    }

    @ExceptionHandler
    ResponseEntity<String> refusedSetting(SettingException refusal) {
        return refusedField(FormSettingNames.INSTANCE.refusalOf(refusal.fault()));
    }

    @ExceptionHandler
    ResponseEntity<String> unreadableField(BindException failure) {
        return refusedField(FormSettingNames.INSTANCE.refusalOfUnreadable(
                failure.getFieldErrors().get(0).getField()));
    }
}
