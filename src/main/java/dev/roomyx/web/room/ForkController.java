package dev.roomyx.web.room;

import dev.roomyx.run.NewRoom;
import dev.roomyx.run.QuestionOpening;
import dev.roomyx.run.RunBounds;
import dev.roomyx.run.RunChoices;
import dev.roomyx.run.RunService;
import dev.roomyx.run.RunSpec;
import dev.roomyx.run.RunSpecFile;
import dev.roomyx.run.launch.DetachedLauncher;
import dev.roomyx.web.catalog.RoomCatalog;
import dev.roomyx.web.page.FormReplies;
import dev.roomyx.web.page.FormText;
import dev.roomyx.workspace.Room;
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** Starts a new room from an earlier one, as {@code ask --from} does. */
@Controller
class ForkController {
    private final RoomCatalog catalog;
    private final RunService runs;
    private final DetachedLauncher launcher;

    ForkController(RoomCatalog catalog, RunService runs, DetachedLauncher launcher) {
        this.catalog = catalog;
        this.runs = runs;
        this.launcher = launcher;
    }

    /** The form has no fields for bounds, so the new room gets those of the earlier one, and no cap on its cost is lost. */
    @PostMapping("/rooms/{room}/fork")
    ResponseEntity<String> fork(
            @PathVariable String room,
            @RequestParam String question,
            @RequestParam(defaultValue = "false") boolean allowLarge) {
        Room earlier = catalog.require(room);
        RunSpec spec = new RunSpecFile(earlier).read();
        RunChoices choices = RunChoices.NONE
                .withBounds(spec == null ? RunBounds.NONE : spec.bounds())
                .allowingLargeRun(allowLarge);
        NewRoom request = NewRoom.of(QuestionOpening.of(FormText.of(question), List.of()), choices)
                .from(earlier);
        return FormReplies.goTo(catalog.add(runs.start(request, launcher).log().path()));
    }
}
