package dev.roomyx.client.model;

import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.owner.Posted;
import dev.roomyx.text.Timestamps;
import java.time.Clock;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Posts the owner's orders in the background, and says what became of each. */
public final class OwnerCommandSender {
    private final RoomConnection link;
    private final UiTaskQueue tasks;
    private final RoomViewState facts;
    private final Clock clock;
    private final Consumer<String> notices;
    private boolean sending;

    public OwnerCommandSender(
            RoomConnection link, UiTaskQueue tasks, RoomViewState facts, Clock clock, Consumer<String> notices) {
        this.link = link;
        this.tasks = tasks;
        this.facts = facts;
        this.clock = clock;
        this.notices = notices;
    }

    public boolean isSending() {
        return sending;
    }

    /** Calls {@code taken} unless the order is refused or cannot be sent. */
    public void send(Order order, Runnable taken) {
        sending = true;
        notices.accept("Sending…");
        tasks.run(
                () -> link.post(order),
                posted -> {
                    sending = false;
                    notices.accept(order.kind().word() + " " + posted.status().word() + " (" + posted.id() + ")"
                            + (posted.reason() == null ? "" : ": " + posted.reason()));
                    if (posted.status() == Posted.Status.QUEUED) {
                        showAsPending(new OwnerCommand(posted.id(), order, Timestamps.now(clock)));
                    }
                    if (posted.status() != Posted.Status.REFUSED) {
                        taken.run();
                    }
                },
                reason -> {
                    sending = false;
                    notices.accept("Not sent: " + reason);
                });
    }

    private void showAsPending(OwnerCommand queued) {
        facts.knowPending(Stream.concat(
                        facts.pending().stream().filter(command -> !command.id().equals(queued.id())),
                        Stream.of(queued))
                .toList());
    }
}
