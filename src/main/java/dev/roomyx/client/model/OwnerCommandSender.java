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
    private final RoomConnection connection;
    private final UiTaskQueue tasks;
    private final RoomViewState viewState;
    private final Clock clock;
    private final Consumer<String> notices;
    private boolean sending;

    public OwnerCommandSender(
            RoomConnection connection,
            UiTaskQueue tasks,
            RoomViewState viewState,
            Clock clock,
            Consumer<String> notices) {
        this.connection = connection;
        this.tasks = tasks;
        this.viewState = viewState;
        this.clock = clock;
        this.notices = notices;
    }

    public boolean isSending() {
        return sending;
    }

    /** Calls {@code onAccepted} unless the order is refused or cannot be sent. */
    public void send(Order order, Runnable onAccepted) {
        sending = true;
        notices.accept("Sending…");
        tasks.run(
                () -> connection.post(order),
                posted -> {
                    sending = false;
                    notices.accept(order.kind().word() + " " + posted.status().word() + " (" + posted.id() + ")"
                            + (posted.reason() == null ? "" : ": " + posted.reason()));
                    if (posted.status() == Posted.Status.QUEUED) {
                        showAsPending(new OwnerCommand(posted.id(), order, Timestamps.now(clock)));
                    }
                    if (posted.status() != Posted.Status.REFUSED) {
                        onAccepted.run();
                    }
                },
                reason -> {
                    sending = false;
                    notices.accept("Not sent: " + reason);
                });
    }

    private void showAsPending(OwnerCommand queued) {
        viewState.setPendingCommands(Stream.concat(
                        viewState.pendingCommands().stream()
                                .filter(command -> !command.id().equals(queued.id())),
                        Stream.of(queued))
                .toList());
    }
}
