package dev.roomyx.debate;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.Usage;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.query.SeatStatus;
import dev.roomyx.storage.Pause;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One participant's agent. It takes a turn to its end: it retries a failure with back-off, in a fresh conversation, and
 * sends a faulty reply back once.
 */
final class AgentSeat implements AutoCloseable {
    private static final int ATTEMPTS = 3;
    private static final Duration MAX_RETRY_AFTER = Duration.ofMinutes(2);

    /** A prompt, and what was true when it was made. */
    private record Question(String prompt, long seen, ReplyRules rules) {}

    private final String id;
    private final AgentRuntime runtime;
    private final Briefing briefing;
    private final DebateTracker transcript;
    private final RunLimits limits;
    private @Nullable Conversation standing;
    private Relay relay;
    private volatile SeatStatus.State state = SeatStatus.State.IDLE;

    // These describe the turn that is under way.
    private Usage used = Usage.NONE;
    private long seen;

    AgentSeat(String id, AgentRuntime runtime, Briefing briefing, DebateTracker transcript, RunLimits limits) {
        this.id = id;
        this.runtime = runtime;
        this.briefing = briefing;
        this.transcript = transcript;
        this.limits = limits;
        this.relay = new Relay(id);
    }

    SeatStatus status() {
        return new SeatStatus(
                id, state, runtime.model() == null ? runtime.name() : runtime.name() + ":" + runtime.model());
    }

    /** Blocks until the turn has an outcome. An interrupt abandons it with an error. */
    TurnOutcome take(TurnRequest assignment) {
        // A seat that has just been away gets one try, so that it does not hold up every phase.
        int attemptsLeft = state == SeatStatus.State.ABSENT ? 1 : ATTEMPTS;
        long start = System.nanoTime();
        state = SeatStatus.State.THINKING;
        used = Usage.NONE;
        List<SeatMessage> statements = null;
        String absence = null;
        for (Duration pause = limits.firstRetryDelay();
                statements == null && absence == null;
                pause = pause.multipliedBy(2)) {
            try {
                statements = attempt(assignment);
            } catch (Failure failure) {
                attemptsLeft -= failure.cost;
                absence = attemptsLeft > 0 ? null : SafeText.excerpt(failure.getMessage(), 500);
                Pause.millis(
                        absence != null
                                ? 0
                                : Math.max(
                                        pause.toMillis(),
                                        Math.min(failure.retryAfter.toMillis(), MAX_RETRY_AFTER.toMillis())));
            }
        }
        state = absence != null ? SeatStatus.State.ABSENT : SeatStatus.State.IDLE;
        return new TurnOutcome(
                assignment,
                runtime,
                seen,
                requireNonNullElse(statements, List.of()),
                absence,
                used,
                Duration.ofNanos(System.nanoTime() - start));
    }

    private List<SeatMessage> attempt(TurnRequest assignment) {
        boolean blind = assignment.phase() == Phase.SCORE;
        Question question = transcript.read((debate, log) -> new Question(
                blind ? BlindSheet.prompt(assignment, debate, log) : relay.prompt(assignment, debate, log),
                debate.lastSeq(),
                ReplyRules.of(assignment, debate)));
        seen = question.seen();
        if (blind) {
            try (Conversation fresh = open()) {
                return converse(fresh, question);
            }
        }
        try {
            standing = standing != null ? standing : open();
            return converse(standing, question);
        } catch (Failure failure) {
            close();
            throw failure;
        }
    }

    private Conversation open() {
        try {
            return runtime.open(briefing, event -> {});
        } catch (RoomyxException e) {
            throw new Failure(e.getMessage(), 1, Duration.ZERO);
        }
    }

    private List<SeatMessage> converse(Conversation conversation, Question question) {
        String prompt = question.prompt();
        for (boolean corrected = false; ; corrected = true) {
            String reply = ask(conversation, prompt);
            try {
                return question.rules().read(reply);
            } catch (RoomyxException fault) {
                if (corrected) {
                    throw new Failure("its reply was invalid twice: " + fault.getMessage(), ATTEMPTS, Duration.ZERO);
                }
                prompt = Prompts.turn(
                        question.rules().assignment(),
                        List.of(Prompts.fill("correction", Map.of("fault", fault.getMessage()))));
            }
        }
    }

    private String ask(Conversation conversation, String prompt) {
        try {
            TurnResult result =
                    conversation.submit(prompt).get(limits.turnTimeout().toMillis(), TimeUnit.MILLISECONDS);
            used = used.plus(result.usage());
            if (result.status() != TurnResult.Status.COMPLETED) {
                throw new Failure(result.text(), 1, result.retryAfter());
            }
            return result.text();
        } catch (TimeoutException e) {
            throw new Failure(
                    "it gave no answer within "
                            + Numbers.plain(limits.turnTimeout().toMillis() / 1000.0) + " s.",
                    2,
                    Duration.ZERO);
        } catch (ExecutionException e) {
            throw new Failure(String.valueOf(e.getCause()), 1, Duration.ZERO);
        } catch (InterruptedException e) {
            throw Pause.interrupted(e);
        }
    }

    /** Ends the standing conversation. A later turn starts a fresh one. */
    @Override
    public void close() {
        if (standing != null) {
            standing.close();
        }
        standing = null;
        relay = new Relay(id);
    }

    /** A failed attempt. It uses up {@code cost} of the attempts: a time-out is slow, and a second faulty reply is final. */
    private static final class Failure extends RoomyxException {
        private static final long serialVersionUID = 1L;

        private final int cost;
        private final Duration retryAfter;

        Failure(String reason, int cost, Duration retryAfter) {
            super(reason);
            this.cost = cost;
            this.retryAfter = retryAfter;
        }
    }
}
