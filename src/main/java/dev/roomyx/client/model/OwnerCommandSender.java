package dev.roomyx.client.model;

import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.owner.Posted;
import dev.roomyx.text.Timestamps;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Sends owner commands in the background, and reports the outcome of each as a notice. */
public final class OwnerCommandSender {
    private final RoomConnection connection;
    private final UiTaskQueue tasks;
    private final RoomViewState viewState;
    private final Clock clock;
    private final Consumer<String> notices;
    private final Consumer<String> failures;
    private boolean sending;

    public OwnerCommandSender(
            RoomConnection connection,
            UiTaskQueue tasks,
            RoomViewState viewState,
            Clock clock,
            Consumer<String> notices,
            Consumer<String> failures) {
        this.connection = connection;
        this.tasks = tasks;
        this.viewState = viewState;
        this.clock = clock;
        this.notices = notices;
        this.failures = failures;
    }

    public boolean isSending() {
        return sending;
    }

    /** Starts to send a command. Runs {@code onAccepted} afterwards, unless it is refused or cannot be sent. */
    public void send(Order order, Runnable onAccepted) {
        sending = true;
        notices.accept("Sending…");
        tasks.run(() -> connection.post(order), posted -> showOutcome(order, posted, onAccepted), this::showFailure);
    }

    private void showOutcome(Order order, Posted posted, Runnable onAccepted) {
        sending = false;
        String reason = posted.reason() == null ? "" : ": " + posted.reason();
        notices.accept(order.kind().word() + " " + posted.status().word() + " (" + posted.id() + ")" + reason);
        if (posted.status() == Posted.Status.QUEUED) {
            showAsPending(new OwnerCommand(posted.id(), order, Timestamps.now(clock)));
        }
        if (posted.status() != Posted.Status.REFUSED) {
            onAccepted.run();
        }
    }

    private void showFailure(String reason) {
        sending = false;
        failures.accept("Not sent: " + reason.replace('\n', ' '));
    }

    /** Shows a queued command at once, without waiting for the next poll, which may also have listed it already. */
    private void showAsPending(OwnerCommand queued) {
        List<OwnerCommand> pending = new ArrayList<>(viewState.pendingCommands());
        pending.removeIf(command -> command.id().equals(queued.id()));
        pending.add(queued);
        viewState.setPendingCommands(List.copyOf(pending));
    }
}
