package dev.roomyx.eval;

import dev.roomyx.debate.RunLimits;
import dev.roomyx.eval.suite.EvalCase;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.platform.process.DaemonThreads;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of an evaluation. It asks what its plan's folder lacks, several cases at once, and can be ended at any moment. */
public final class Evaluation {

    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    /** After so many cases in a row without one reply, the services are taken to be out of reach. */
    private static final int MOST_SILENT_CASES = 8;

    private final EvalPlan plan;
    private final long total;
    private final BooleanSupplier stopRequested;
    private final Consumer<EvalProgress> listener;
    private final EvalBudget budget;
    private final CaseThrottle throttle;
    private final EvalStop stop = new EvalStop();
    private final CaseRunner runner;
    private final long start = System.nanoTime();
    private final AtomicLong done = new AtomicLong();
    private final AtomicLong failed = new AtomicLong();
    private final AtomicInteger silentCases = new AtomicInteger();
    private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();

    /**
     * Creates a run, and calls no model yet.
     *
     * @param total the number of the suite's cases
     * @param listener is told the progress several times a second, on the thread that calls {@link #run}
     */
    public Evaluation(EvalPlan plan, long total, BooleanSupplier stopRequested, Consumer<EvalProgress> listener) {
        this.plan = plan;
        this.total = total;
        this.stopRequested = stopRequested;
        this.listener = listener;
        this.budget = new EvalBudget(plan.request().bounds());
        this.throttle = new CaseThrottle(plan.request().parallel(), Clock.systemUTC());
        Duration timeout = RunLimits.DEFAULT
                .with(null, null, null, null, plan.request().bounds().turnSeconds())
                .turnTimeout();
        this.runner = new CaseRunner(
                plan.panel(),
                new PlainCaller(plan::agent, timeout, budget, throttle, stop),
                new RoomCaller(plan.rooms(), plan.runs(), plan.roomChoices(), budget, stop),
                budget);
    }

    /**
     * Asks until every case is done, a bound is reached or the stop is requested.
     *
     * @return why it ended early, as a clause, or {@code null} if it did not
     * @throws RoomyxException if an agent is set up wrongly. The replies so far are kept.
     */
    public @Nullable String run() {
        plan.environment().protectHomeFor(plan.folder().path());
        try (OsLock oneAtATime = plan.folder().lock()) {
            plan.children().endAll();
            if (plan.request().isFresh()) {
                plan.request().suite().forEach(plan.folder()::forget);
            }
            try {
                plan.request().suite().forEachWhile(this::startIfDue);
            } finally {
                await(() -> throttle.running() == 0);
                plan.children().endOwn();
            }
        }
        RuntimeException first = failure.get();
        if (first != null) {
            throw first;
        }
        return done.get() == total ? null : Objects.requireNonNullElse(stop.reason(), "its bound was reached");
    }

    /** Returns whether to go on to the next case. */
    private boolean startIfDue(EvalCase each) {
        CaseRecord record = plan.folder().read(each);
        if (!plan.lacksAReply(each, record)) {
            done.incrementAndGet();
            return true;
        }
        await(() -> stop.isRequested() || mayStart());
        if (stop.isRequested() || !budget.hasRoomForCases(throttle.running() + 1)) {
            return false;
        }
        throttle.begin();
        DaemonThreads.start("eval-case", () -> runCase(each, record));
        return true;
    }

    private boolean mayStart() {
        int running = throttle.running();
        boolean mustBeAlone = budget.isMeasuring() || plan.hasLocalAgent() || !budget.hasRoomForCases(running + 1);
        return throttle.hasRoom() && (running == 0 || !mustBeAlone);
    }

    private void runCase(EvalCase each, CaseRecord record) {
        try {
            runner.run(each, record);
            count(plan.panel().stepsOf(each).stream().map(record::get).toList());
        } catch (RuntimeException e) {
            failure.compareAndSet(null, e);
            stop.request("it failed");
        } finally {
            throttle.end();
        }
    }

    private void count(List<CaseAttempt> attempts) {
        if (attempts.stream().anyMatch(attempt -> attempt.status() == CaseAttempt.Status.OPEN)) {
            return;
        }
        budget.endCase();
        done.incrementAndGet();
        if (!attempts.stream().allMatch(CaseAttempt::isAnswered)) {
            failed.incrementAndGet();
        }
        if (attempts.stream().anyMatch(CaseAttempt::isAnswered)) {
            silentCases.set(0);
        } else if (silentCases.incrementAndGet() >= MOST_SILENT_CASES) {
            stop.request("every call for " + MOST_SILENT_CASES + " questions in a row had failed");
        }
    }

    private void await(BooleanSupplier condition) {
        while (true) {
            Double minutes = plan.request().bounds().minutes();
            if (stopRequested.getAsBoolean()) {
                stop.request("it was ended by hand");
            } else if (minutes != null && System.nanoTime() - start > minutes * 60e9) {
                stop.request("its bound on time was reached");
            }
            listener.accept(new EvalProgress(done.get(), failed.get(), total, budget.spent()));
            if (condition.getAsBoolean()) {
                return;
            }
            try {
                throttle.awaitChange(POLL_INTERVAL);
            } catch (InterruptedException e) {
                stop.request("it was ended by hand");
            }
        }
    }
}
