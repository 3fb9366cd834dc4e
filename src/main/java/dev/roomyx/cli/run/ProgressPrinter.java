package dev.roomyx.cli.run;

import dev.roomyx.agent.Usage;
import dev.roomyx.debate.DebateListener;
import dev.roomyx.debate.SeatReply;
import dev.roomyx.debate.TurnOutcome;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.debate.reply.ReplyKind;
import dev.roomyx.debate.reply.SeatMessage;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.room.BackgroundRoomServer;
import dev.roomyx.room.RoomAnnouncement;
import dev.roomyx.room.RoomServer;
import dev.roomyx.text.DisplayWidth;
import dev.roomyx.text.Keyword;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Prints a line for each turn, retry and owner command of a run, and counts the turns in the server's meters. */
final class ProgressPrinter implements DebateListener {
    private final CommandEnvironment environment;
    private final BackgroundRoomServer server;
    private final List<String> heldBack = new ArrayList<>();
    private boolean announced;
    private boolean muted;

    /** Nothing is printed before {@link #announce}, since scripts read the server's address from the first line. */
    ProgressPrinter(CommandEnvironment environment, BackgroundRoomServer server) {
        this.environment = environment;
        this.server = server;
    }

    /** Prints where the room is served, and then what has happened so far. */
    synchronized void announce(RoomServer listening) {
        RoomAnnouncement.print(environment, listening.log().path(), listening.url(), listening.id());
        announced = true;
        heldBack.forEach(this::print);
    }

    /** Progress is muted while the terminal UI has the screen. */
    synchronized void mute(boolean mute) {
        muted = mute;
    }

    @Override
    public void turnRecorded(TurnOutcome outcome) {
        MeterRegistry meters = server.await().meters();
        String runtime = outcome.seat().runtimeName();
        Usage usage = outcome.reply().usage();
        meters.timer("roomyx.turns", "runtime", runtime, "outcome", outcome.word())
                .record(outcome.time());
        meters.counter("roomyx.tokens", "runtime", runtime, "direction", "input")
                .increment((double) usage.input());
        meters.counter("roomyx.tokens", "runtime", runtime, "direction", "output")
                .increment((double) usage.output());

        TurnRequest request = outcome.request();
        print("round " + request.round() + "  " + DisplayWidth.pad(request.phase(), 9) + "  " + request.seat() + "  "
                + describe(outcome.reply()) + "  (" + seconds(outcome.time()) + ", " + usage.total() + " tokens)");
    }

    @Override
    public void retrying(TurnRequest request, String cause, Duration delay) {
        print("retry  " + request.seat() + " in " + seconds(delay) + ": " + cause);
    }

    @Override
    public void commandRecorded(OwnerCommand command, long seq) {
        Order order = command.order();
        print("owner  " + order.kind().word() + " recorded as #" + seq + ": " + SafeText.excerpt(order.body(), 60));
    }

    private static String describe(SeatReply reply) {
        List<String> parts = new ArrayList<>(
                reply.messages().stream().map(ProgressPrinter::describe).toList());
        SeatReply.Failure failure = reply.failure();
        if (failure != null) {
            parts.add((parts.isEmpty() ? "absent: " : "then failed: ") + failure.reason());
        }
        return parts.isEmpty() ? "passed" : String.join(", ", parts);
    }

    private static String describe(SeatMessage message) {
        if (message.kind() == ReplyKind.PITCH) {
            return "\"" + SafeText.excerpt(message.body(), 60) + "\"";
        }
        if (message.score() != null) {
            return Numbers.plain(message.score()) + " on #" + message.inReplyTo();
        }
        Keyword what = message.vote() != null ? message.vote() : message.kind();
        return what.word() + " on #" + message.inReplyTo();
    }

    private static String seconds(Duration time) {
        return Numbers.plain(Math.rint(time.toMillis() / 100.0) / 10) + " s";
    }

    private synchronized void print(String line) {
        if (!announced) {
            heldBack.add(line);
        } else if (!muted) {
            environment.print(SafeText.line(line));
            environment.out().flush();
        }
    }
}
