package dev.roomyx.eval;

import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.AgentSetupException;
import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.CostReporting;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.Usage;
import dev.roomyx.agent.catalog.PricedAgent;
import dev.roomyx.debate.seat.RetryPolicy;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.eval.suite.AnswerGrader;
import dev.roomyx.log.Spending;
import dev.roomyx.platform.files.ScratchFolder;
import dev.roomyx.platform.process.Poller;
import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Utf8;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Asks one agent as a person would in a chat: one prompt in a fresh conversation, with no schema. It retries as a seat does. */
final class PlainCaller {

    private static final String INSTRUCTIONS = "You are a helpful assistant.";
    private static final Spending LOST_CALL = new Spending(1, 0, 0L, 0, null, true, true);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);
    private static final int BYTES_PER_TOKEN = 4;
    private static final int MAX_REASON_CHARS = 500;

    private final Function<String, PricedAgent> agents;
    private final Duration timeout;
    private final EvalBudget budget;
    private final CaseThrottle throttle;
    private final EvalStop stop;

    PlainCaller(
            Function<String, PricedAgent> agents,
            Duration timeout,
            EvalBudget budget,
            CaseThrottle throttle,
            EvalStop stop) {
        this.agents = agents;
        this.timeout = timeout;
        this.budget = budget;
        this.throttle = throttle;
        this.stop = stop;
    }

    /**
     * Stores an agent's reply, or its failure, as a step of a case. The step stays open if the evaluation ends first.
     *
     * @throws RoomyxException if the agent is set up wrongly, so that every further call would fail too
     */
    void ask(String ref, String prompt, CaseRecord record, String step) {
        RetryPolicy retries = RetryPolicy.within(timeout);
        while (!stop.isRequested() && budget.hold(1)) {
            TurnResult result = callAndCount(ref, prompt, record, step);
            if (result.status() == TurnResult.Status.COMPLETED) {
                requireCountable(ref, result);
                return;
            }
            if (result.problem() == TurnResult.Problem.SETUP) {
                throw new RoomyxException(ref + ": " + reasonOf(result));
            }
            if (stop.abandonsCalls()) {
                return;
            }
            Duration delay = result.status() == TurnResult.Status.INTERRUPTED ? null : retries.delayAfter(result);
            if (delay == null) {
                record.put(
                        step,
                        new CaseAttempt(
                                CaseAttempt.Status.FAILED,
                                reasonOf(result),
                                "",
                                record.get(step).usage()));
                return;
            }
            if (result.problem() == TurnResult.Problem.RATE_LIMIT) {
                throttle.slowDown(delay);
            }
            new Poller(delay, POLL_INTERVAL).await(stop::isRequested);
        }
    }

    /** The call is stored as lost before it is made, which is the truth if this process is killed meanwhile. */
    private TurnResult callAndCount(String ref, String prompt, CaseRecord record, String step) {
        CaseAttempt before = CaseAttempt.NONE.plus(record.get(step).usage());
        record.put(step, before.plus(LOST_CALL));
        try {
            PricedAgent agent = agents.apply(ref);
            TurnResult result = call(agent.runtime(), prompt);
            Spending used = spendingOf(agent.priced(result.usage()), result.status() == TurnResult.Status.COMPLETED);
            budget.charge(used, Utf8.length(prompt + result.text()) / BYTES_PER_TOKEN);
            CaseAttempt after = before.plus(used);
            record.put(step, result.status() == TurnResult.Status.COMPLETED ? attemptOf(result, after.usage()) : after);
            return result;
        } finally {
            budget.release(1);
        }
    }

    private TurnResult call(AgentRuntime runtime, String prompt) {
        try (ScratchFolder empty = new ScratchFolder("roomyx-eval");
                Conversation conversation =
                        runtime.open(Briefing.of(INSTRUCTIONS, empty.path(), Briefing.Access.TALK), event -> {})) {
            CountDownLatch ended = new CountDownLatch(1);
            CompletableFuture<TurnResult> result =
                    conversation.submit(prompt).whenComplete((reply, failure) -> ended.countDown());
            long deadline = System.nanoTime() + timeout.toNanos();
            while (!stop.abandonsCalls() && System.nanoTime() - deadline < 0) {
                if (ended.await(POLL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
                    return result.get();
                }
            }
            String reason = "It gave no answer within " + Numbers.plain(timeout.toMillis() / 1000.0) + " s.";
            return new TurnResult(TurnResult.Status.INTERRUPTED, reason, Usage.UNKNOWN);
        } catch (AgentSetupException e) {
            return TurnResult.failed(String.valueOf(e.getMessage()), TurnResult.Problem.SETUP);
        } catch (RoomyxException | ExecutionException e) {
            return TurnResult.failed(String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            throw Sleeper.interrupted(e);
        }
    }

    private static Spending spendingOf(Usage usage, boolean isAnswered) {
        boolean lacksTokens = usage.isIncomplete() || (isAnswered && usage.total() == 0);
        boolean lacksCost = usage.isIncomplete() || (usage.costUsd() == null && (isAnswered || usage.total() > 0));
        return new Spending(
                1, usage.total(), usage.output(), usage.cacheRead(), usage.costUsd(), lacksCost, lacksTokens);
    }

    private static CaseAttempt attemptOf(TurnResult result, Spending usage) {
        if (result.problem() == TurnResult.Problem.CUT_OFF) {
            return new CaseAttempt(CaseAttempt.Status.FAILED, "The reply was cut off at its cap.", "", usage);
        }
        if (result.problem() == TurnResult.Problem.REFUSAL || result.text().isBlank()) {
            return new CaseAttempt(CaseAttempt.Status.FAILED, "The model declined, or its reply was empty.", "", usage);
        }
        String text = SecretScanner.maskCertain(result.text());
        return new CaseAttempt(CaseAttempt.Status.ANSWERED, text, AnswerGrader.answerIn(text), usage);
    }

    private static String reasonOf(TurnResult failure) {
        return SafeText.excerpt(SecretScanner.maskCertain(failure.text()), MAX_REASON_CHARS);
    }

    private void requireCountable(String ref, TurnResult result) {
        PricedAgent agent = agents.apply(ref);
        if (budget.boundsCost()
                && agent.priced(result.usage()).costUsd() == null
                && CostReporting.sourceOf(agent.runtime()) != CostReporting.Source.FREE) {
            throw EvalPlan.uncountable(ref);
        }
    }
}
