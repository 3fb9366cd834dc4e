package dev.roomyx.cli.run;

import static java.util.stream.Collectors.joining;

import dev.roomyx.agent.Usage;
import dev.roomyx.debate.DebateListener;
import dev.roomyx.debate.RunLimits;
import dev.roomyx.debate.SeatReply;
import dev.roomyx.debate.TurnOutcome;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.debate.answer.AnswerPoint;
import dev.roomyx.debate.answer.Proposal;
import dev.roomyx.debate.reply.ReplyKind;
import dev.roomyx.debate.reply.SeatMessage;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.log.Spending;
import dev.roomyx.log.Turn;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.query.RunProgress;
import dev.roomyx.query.SeatProgress;
import dev.roomyx.query.SeatStatus;
import dev.roomyx.room.RoomAnnouncement;
import dev.roomyx.room.RoomServer;
import dev.roomyx.text.DisplayWidth;
import dev.roomyx.text.Keyword;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import dev.roomyx.verdict.VerdictText;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Prints a line for each phase, turn, retry and owner command of a run, and now and then who is still thinking. It also counts the turns in the server's meters. */
final class ProgressPrinter implements DebateListener {
    private static final Duration REMINDER_INTERVAL = Duration.ofSeconds(15);
    private static final Duration WRITING_WORTH_A_LINE = Duration.ofMillis(700);

    /**
     * Where progress is shown.
     *
     * @param onStderr whether lines go to stderr, because stdout is for the answer
     * @param terminalUi whether the terminal UI has the screen, so that no line is printed until it is left
     */
    record Display(boolean onStderr, boolean terminalUi) {}

    private final CommandEnvironment environment;
    private final CompletableFuture<MeterRegistry> meters = new CompletableFuture<>();
    private final boolean onStderr;
    private final String roomId;

    private final RunLimits limits;
    private final List<String> heldBack = new ArrayList<>();
    private final Set<String> seatsOfSealedPitches = new HashSet<>();
    private final Set<String> warningsGiven = new HashSet<>();
    private final Set<String> outsideSeatsShown = new HashSet<>();
    private final Set<Long> questionsShown = new HashSet<>();
    private String stage = "";
    private Instant lastLine = Instant.now();
    private Instant lastSilence = Instant.now();
    private boolean hasShownWriting;
    private boolean announced;
    private boolean muted;
    private @Nullable RoomServer unannounced;

    /** Nothing goes to stdout before {@link #announce}, since scripts read the server's address from the first line. */
    ProgressPrinter(CommandEnvironment environment, Room room, Display display, RunLimits limits) {
        this.environment = environment;

        this.onStderr = display.onStderr();
        this.muted = display.terminalUi();
        this.roomId = room.id();

        this.limits = limits;
    }

    /** Prints where the room is served, and then what has been held back. */
    synchronized void announce(RoomServer listening) {
        meters.complete(listening.meters());
        if (onStderr) {
            print("Watch and steer with `roomyx client --room " + roomId + "`. The room is served at " + listening.url()
                    + ".");
            return;
        }
        if (muted) {
            unannounced = listening;
            return;
        }
        RoomAnnouncement.print(environment, listening.log().path(), listening.url(), listening.id());
        announced = true;
        heldBack.forEach(this::print);
    }

    /** Prints again, now that the terminal UI has been left. */
    synchronized void unmute() {
        muted = false;
        if (unannounced != null) {
            announce(unannounced);
        }
    }

    @Override
    public synchronized void progressed(RunProgress progress) {
        Instant now = Instant.now();
        if (!progress.describeStage().equals(stage)) {
            stage = progress.describeStage();
            seatsOfSealedPitches.clear();
            hasShownWriting = false;
            lastSilence = now;
            printStage(progress, now);
        } else if (isWritingNews(progress, now)
                || (!progress.paused() && now.isAfter(lastLine.plus(REMINDER_INTERVAL)))) {
            printStage(progress, now);
        }
        for (SeatProgress seat : progress.seats()) {
            SeatStatus status = seat.status();
            if (status.agent().equals(SeatSettings.OUTSIDE) && outsideSeatsShown.add(status.id())) {
                print("outside  " + status.id() + " gets its turns with `roomyx seat next " + roomId + " " + status.id()
                        + "`.");
            }
            if (seat.sealedPitch() != null && seatsOfSealedPitches.add(status.id())) {
                print("sealed  " + status.id() + " has pitched \"" + Proposal.titleOf(seat.sealedPitch()) + "\"");
            }
        }
        for (AnswerPoint question : progress.questions()) {
            if (questionsShown.add(question.seq())) {
                print("waiting for you  " + question.from() + " asks in #" + question.seq() + ": " + question.text());
            }
        }
    }

    /** Returns true once in a stage, when seats have been writing for long enough to be worth a line. */
    private boolean isWritingNews(RunProgress progress, Instant now) {
        if (progress.seats().stream().noneMatch(SeatProgress::isWriting)) {
            lastSilence = now;
        }
        boolean isNews = !hasShownWriting && now.isAfter(lastSilence.plus(WRITING_WORTH_A_LINE));
        hasShownWriting |= isNews;
        return isNews;
    }

    private void printStage(RunProgress progress, Instant now) {
        String seats = progress.seats().stream()
                .filter(seat -> seat.status().state() != SeatStatus.State.IDLE)
                .map(seat -> seat.status().id() + " " + seat.describe(now))
                .collect(joining(", "));
        String hint = progress.paused() ? " `roomyx room steer " + roomId + " resume` goes on." : "";
        String usage = progress.usage().calls() == 0
                ? ""
                : " So far: " + progress.usage().describe() + ".";
        print("[" + stage + "]" + (seats.isEmpty() ? "" : " " + seats + ".") + usage + hint);
    }

    @Override
    public void turnRecorded(TurnOutcome outcome) {
        CompletableFuture<Void> unused = meters.thenAccept(registry -> count(outcome, registry));
        TurnRequest request = outcome.request();
        print("round " + request.round() + "  " + DisplayWidth.pad(request.phase(), 9) + "  " + request.seat() + "  "
                + describe(outcome.reply(), request.phase()) + "  (" + seconds(outcome.time()) + describeTokens(outcome)
                + ")");
        reportOnBounds(outcome);
    }

    private static void count(TurnOutcome outcome, MeterRegistry meters) {
        String runtime = outcome.seat().runtimeName();
        Usage usage = outcome.reply().usage();
        meters.timer("roomyx.turns", "runtime", runtime, "outcome", outcome.word())
                .record(outcome.time());
        meters.counter("roomyx.tokens", "runtime", runtime, "direction", "input")
                .increment((double) usage.input());
        meters.counter("roomyx.tokens", "runtime", runtime, "direction", "output")
                .increment((double) usage.output());
    }

    private static String describeTokens(TurnOutcome outcome) {
        if (outcome.seat().runtimeName().equals(SeatSettings.OUTSIDE)) {
            return "";
        }
        return ", " + Spending.NONE.plus(outcome.mark(1)).describeAllTokens();
    }

    /** Warns once of each seat that a bound cannot count. */
    private void reportOnBounds(TurnOutcome outcome) {
        if (outcome.reply().isAbsence()) {
            return;
        }
        Spending spent = Spending.NONE.plus(outcome.mark(1));
        String seat = outcome.request().seat();
        if (limits.boundsCost() && spent.hasUnknownCost() && spent.knownCostUsd() == null) {
            warnOnce("the cost of " + seat + " is unknown, so --max-cost does not count it.");
        }
        if (limits.boundsTokens() && spent.hasUnknownTokens()) {
            warnOnce("the tokens of " + seat + " are unknown, so --max-tokens counts an estimate of them.");
        }
    }

    @Override
    public void keepingToBound(String how) {
        if (warningsGiven.add(how)) {
            print("bound  " + how);
        }
    }

    private void warnOnce(String warning) {
        if (warningsGiven.add(warning)) {
            environment.note(SafeText.line("Warning: " + warning));
        }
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

    private static String describe(SeatReply reply, String phase) {
        List<String> parts = new ArrayList<>(
                reply.answers().stream().map(ProgressPrinter::describe).toList());
        SeatReply.Failure failure = reply.failure();
        if (failure != null) {
            parts.add((parts.isEmpty() ? "absent: " : "then failed: ") + failure.reason());
        }
        if (parts.isEmpty()) {
            parts.add(phase.equals(Turn.FIND_PHASE) ? "found nothing" : "passed");
        }
        long lookups = reply.messages().stream()
                .mapToLong(message -> message.marks().lookups().size())
                .sum();
        if (lookups > 0) {
            parts.add("after " + Numbers.count(lookups, "look-up"));
        }
        return String.join(", ", parts);
    }

    private static String describe(SeatMessage message) {
        if (message.kind() == ReplyKind.DROPPED) {
            return "a finding without a place";
        }
        if (message.kind() == ReplyKind.FIXED) {
            return "#" + message.inReplyTo() + " is fixed";
        }
        if (message.kind() == ReplyKind.UNSEEN) {
            return "without the images, which it cannot see";
        }
        if (message.kind() == ReplyKind.FINDING) {
            return "\"" + SafeText.excerpt(VerdictText.titleOf(message.body()), 60) + "\"";
        }
        if (message.kind() == ReplyKind.PITCH) {
            return "\"" + SafeText.excerpt(Proposal.titleOf(message.body()), 60) + "\"";
        }
        if (message.inReplyTo() == null) {
            return "question to the owner";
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
        lastLine = Instant.now();
        if (muted) {
            return;
        }
        if (onStderr) {
            environment.note(SafeText.line(line));
        } else if (!announced) {
            heldBack.add(line);
        } else {
            environment.print(SafeText.line(line));
            environment.out().flush();
        }
    }
}
