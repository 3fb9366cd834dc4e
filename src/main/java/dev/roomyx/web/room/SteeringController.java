package dev.roomyx.web.room;

import dev.roomyx.debate.outside.OpenTurn;
import dev.roomyx.debate.outside.SeatMailbox;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.CommandKind;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.Posted;
import dev.roomyx.run.OutsideSeatClient;
import dev.roomyx.run.OwnerSteering;
import dev.roomyx.run.RunContinuation;
import dev.roomyx.run.RunService;
import dev.roomyx.web.catalog.RoomCatalog;
import dev.roomyx.web.page.FormReplies;
import dev.roomyx.workspace.Room;
import java.time.Duration;
import java.util.Map;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** What the owner does to a room, and the turns of a person who holds a seat. */
@Controller
@RequestMapping("/rooms/{room}")
class SteeringController {
    private final RoomCatalog catalog;
    private final RunService runs;
    private final RoomContinuer continuer;

    SteeringController(RoomCatalog catalog, RunService runs, RoomContinuer continuer) {
        this.catalog = catalog;
        this.runs = runs;
        this.continuer = continuer;
    }

    @PostMapping("/commands")
    ResponseEntity<String> command(
            @PathVariable String room, CommandForm form, @RequestParam(defaultValue = "false") boolean allowLarge) {
        Room opened = catalog.require(room);
        Order order = form.toOrder(opened.log().state());
        if (order.kind() == CommandKind.SAY && runs.takesFollowUps(opened)) {
            continuer.start(opened, new RunContinuation(RunContinuation.Purpose.FOLLOW_UP, order, allowLarge));
            return FormReplies.done("Sent.");
        }
        Posted posted = new OwnerSteering(opened).postAndRecord(order);
        return switch (posted.status()) {
            case REFUSED -> throw new RoomyxException("The room has refused it: " + posted.reason());
            case ACCEPTED -> FormReplies.done("Done.");
            case QUEUED ->
                FormReplies.done(
                        opened.log().hasDispatcher() ? "Sent." : "Queued. It takes effect when the room goes on.");
        };
    }

    @PostMapping("/restore")
    ResponseEntity<String> restore(@PathVariable String room, @RequestParam long target) {
        new OwnerSteering(catalog.require(room)).restore(target);
        return FormReplies.done("The finding stands again.");
    }

    @PostMapping("/stop")
    ResponseEntity<String> stop(@PathVariable String room) {
        if (!runs.stop(catalog.require(room))) {
            throw new RoomyxException("The room is not running.");
        }
        return FormReplies.done("");
    }

    @PostMapping("/continue")
    ResponseEntity<String> resume(@PathVariable String room, @RequestParam(defaultValue = "false") boolean allowLarge) {
        continuer.start(catalog.require(room), new RunContinuation(RunContinuation.Purpose.GO_ON, null, allowLarge));
        return FormReplies.done("");
    }

    @PostMapping("/retry")
    ResponseEntity<String> retryFollowUp(
            @PathVariable String room, @RequestParam(defaultValue = "false") boolean allowLarge) {
        continuer.start(
                catalog.require(room), new RunContinuation(RunContinuation.Purpose.RETRY_FOLLOW_UP, null, allowLarge));
        return FormReplies.done("");
    }

    @PostMapping("/turn")
    ResponseEntity<String> takeTurn(
            @PathVariable String room,
            @RequestParam String seat,
            @RequestParam String turn,
            @RequestParam Map<String, String> fields) {
        Room opened = catalog.require(room);
        OutsideSeatClient client = new OutsideSeatClient(opened, seat);
        OpenTurn open = new SeatMailbox(opened.log().path(), seat).openTurn();
        if (open == null || !open.id().equals(turn)) {
            throw new RoomyxException("This turn is over. It has been answered, or its time has run out.");
        }
        client.reply(turn, TurnForm.toReply(open, fields));
        return FormReplies.done("Your turn is in.");
    }

    @PostMapping("/back")
    ResponseEntity<String> comeBack(@PathVariable String room, @RequestParam String seat) {
        new OutsideSeatClient(catalog.require(room), seat).next(Duration.ZERO);
        return FormReplies.done("The next turn waits for you.");
    }
}
