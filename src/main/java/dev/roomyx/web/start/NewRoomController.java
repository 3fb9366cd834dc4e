package dev.roomyx.web.start;

import dev.roomyx.debate.RunLimits;
import dev.roomyx.debate.seat.AgentSeatFactory;
import dev.roomyx.install.PersonaLibrary;
import dev.roomyx.log.Person;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.launch.RoomStarter;
import dev.roomyx.text.RandomTokens;
import dev.roomyx.text.SafeText;
import dev.roomyx.web.catalog.RoomCatalog;
import dev.roomyx.web.page.FormReplies;
import dev.roomyx.web.page.FormText;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.RoomDefaults;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** The form that starts a room or a review, and the button that starts the demo. */
@Controller
class NewRoomController {
    private static final int SEAT_ROWS = 6;

    private final StartedRooms started = new StartedRooms();
    private final RoomStarter starter;
    private final RoomCatalog catalog;
    private final AgentChoices agents;
    private final DemoRooms demo;
    private final LogFolder folder;
    private final CommandEnvironment environment;

    NewRoomController(
            RoomStarter starter,
            RoomCatalog catalog,
            AgentChoices agents,
            DemoRooms demo,
            LogFolder folder,
            CommandEnvironment environment) {
        this.starter = starter;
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
        return form("Ask a room", AgentSeatFactory.DEFAULT_ROSTER, model.addAttribute("isReview", false));
    }

    @GetMapping("/new/review")
    String reviewForm(Model model) {
        return form("Review a change", AgentSeatFactory.REVIEW_ROSTER, model.addAttribute("isReview", true));
    }

    private String form(String title, List<Person> usualSeats, Model model) {
        List<SeatRow> rows = IntStream.range(0, SEAT_ROWS)
                .mapToObj(index -> new SeatRow(
                        index, index < usualSeats.size() ? usualSeats.get(index).name() : ""))
                .toList();
        RunLimits limits = RoomDefaults.read(folder.config()).limits();
        model.addAttribute("title", title)
                .addAttribute("request", RandomTokens.token())
                .addAttribute("agents", agents.find())
                .addAttribute(
                        "personas",
                        new PersonaLibrary(environment.project(), environment.home())
                                .list().stream()
                                        .map(persona -> new PersonaChoice(
                                                persona.name(),
                                                SafeText.excerpt(
                                                        persona.summary().isBlank()
                                                                ? persona.name()
                                                                : persona.summary(),
                                                        80)))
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
        return start(
                form,
                () -> starter.ask(
                        form.requireQuestion(),
                        FormText.lines(form.options()),
                        FormText.lines(form.files()),
                        Boolean.TRUE.equals(form.quick()),
                        form.toPlan(AgentSeatFactory.DEFAULT_ROSTER)));
    }

    @PostMapping("/new/review")
    ResponseEntity<String> review(NewRoomForm form) {
        return start(
                form,
                () -> starter.review(
                        form.diff(),
                        FormText.lines(form.files()),
                        FormText.orNull(form.focus()),
                        form.toPlan(AgentSeatFactory.REVIEW_ROSTER)));
    }

    private ResponseEntity<String> start(NewRoomForm form, Supplier<Path> start) {
        return FormReplies.goTo(started.startOnce(form.identity(), () -> catalog.add(start.get())));
    }

    @PostMapping("/demo")
    ResponseEntity<String> demo() {
        return FormReplies.goTo(catalog.add(demo.play(null)));
    }
}
