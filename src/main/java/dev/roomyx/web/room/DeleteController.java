package dev.roomyx.web.room;

import dev.roomyx.run.history.RoomDeleter;
import dev.roomyx.run.history.RoomFinder;
import dev.roomyx.run.history.RoomSummary;
import dev.roomyx.text.SafeText;
import dev.roomyx.web.catalog.RoomCatalog;
import dev.roomyx.web.page.FormReplies;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import java.nio.file.Path;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** The page that lists what deleting a room removes, and the deletion itself, as {@code room delete} does them. */
@Controller
@RequestMapping("/rooms/{room}/delete")
class DeleteController {
    private final RoomCatalog catalog;
    private final CommandEnvironment environment;

    DeleteController(RoomCatalog catalog, CommandEnvironment environment) {
        this.catalog = catalog;
        this.environment = environment;
    }

    @GetMapping
    String confirm(@PathVariable String room, Model model) {
        Room opened = catalog.require(room);
        model.addAttribute("title", "Delete this room?")
                .addAttribute(
                        "goal", SafeText.excerpt(RoomSummary.of(opened.log()).goal(), 200))
                .addAttribute("isRunning", opened.log().hasDispatcher())
                .addAttribute(
                        "files",
                        deleterOf(opened).files().stream().map(Path::toString).toList());
        return "delete";
    }

    @PostMapping
    ResponseEntity<String> delete(@PathVariable String room) {
        deleterOf(catalog.require(room)).delete();
        return FormReplies.goTo("/");
    }

    private RoomDeleter deleterOf(Room room) {
        RoomFinder finder = new RoomFinder(room.workspace(), environment.workingDirectory(), environment.home());
        return new RoomDeleter(room.log().path(), finder, environment);
    }
}
