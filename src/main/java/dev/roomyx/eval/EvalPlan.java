package dev.roomyx.eval;

import static java.util.Objects.requireNonNull;

import dev.roomyx.agent.ChildProcessLedger;
import dev.roomyx.agent.CostReporting;
import dev.roomyx.agent.GrammarDecoding;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.catalog.AgentRuntimeResolver;
import dev.roomyx.agent.catalog.PricedAgent;
import dev.roomyx.debate.CallEstimator;
import dev.roomyx.debate.ExpectedUsage;
import dev.roomyx.debate.seat.AgentSeatFactory;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.eval.suite.EvalCase;
import dev.roomyx.eval.suite.Suite;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.RunBounds;
import dev.roomyx.run.RunChoices;
import dev.roomyx.run.RunEnvironment;
import dev.roomyx.run.RunService;
import dev.roomyx.text.Utf8;
import dev.roomyx.workspace.RoomService;
import dev.roomyx.workspace.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** An evaluation that has been checked: its agents are found, and each case can be asked. Making one calls no model and writes no file. */
public final class EvalPlan {

    /** The estimate is scaled up from this many cases. */
    private static final int CASES_SAMPLED = 24;

    /** The usual size of a reply that a later prompt quotes. */
    private static final int REPLY_BYTES = 2_500;

    private final EvalRequest request;
    private final RunEnvironment environment;
    private final Map<String, PricedAgent> agents = new ConcurrentHashMap<>();
    private final EvalPanel panel;
    private final EvalFolder folder;
    private final ChildProcessLedger children;
    private final RoomService rooms;
    private final RunService runs;

    /**
     * Checks a request.
     *
     * @throws RoomyxException if the suite is faulty, an agent is not to be had, or a bound could not be counted
     */
    public EvalPlan(EvalRequest request, RunEnvironment environment, Workspace workspace) {
        this.request = request;
        this.environment = environment;
        request.suite().forEach(EvalPlan::check);
        this.panel = new EvalPanel(
                request.agents().isEmpty() ? usualAgents(request.suite(), environment, workspace) : request.agents(),
                request.judge());
        Stream.concat(panel.refs().stream(), Stream.ofNullable(panel.judge()))
                .distinct()
                .forEach(this::find);
        this.folder = EvalFolder.of(
                environment.home(),
                panel.refs().stream()
                        .map(ref -> ref + "=" + agent(ref).runtime().model())
                        .toList());
        this.children = new ChildProcessLedger(folder.children());
        Workspace own = workspace.withRegistry(folder.registry());
        this.rooms = new RoomService(own);
        this.runs = new RunService(
                rooms,
                own,
                new LogFolder(environment),
                environment.withNotes(note -> {}),
                (ref, surroundings) -> agent(ref));
    }

    private static void check(EvalCase each) {
        try {
            each.room(RunChoices.NONE).opening().goal().create(AgentSeatFactory.DEFAULT_ROSTER.size());
        } catch (RoomyxException fault) {
            throw new RoomyxException("The suite's " + each.label() + " cannot be asked: " + fault.getMessage(), fault);
        }
    }

    private static List<String> usualAgents(Suite suite, RunEnvironment environment, Workspace workspace) {
        RunService usual = new RunService(new RoomService(workspace), new LogFolder(environment), environment);
        Set<String> refs = new LinkedHashSet<>();
        suite.forEachWhile(first -> {
            refs.addAll(
                    usual.preview(first.room(RunChoices.NONE)).agentsBySeat().values());
            return false;
        });
        return List.copyOf(refs);
    }

    /** All calls to an agent share its runtime, and with it what has been learnt of its server. */
    private void find(String ref) {
        if (ref.equals(SeatSettings.OUTSIDE)) {
            throw new RoomyxException("An evaluation cannot have an outside seat. Name its agents with --agent.");
        }
        Surroundings surroundings =
                new Surroundings(environment.variables(), process -> children().track(process));
        PricedAgent agent =
                AgentRuntimeResolver.of(environment.home(), surroundings).find(ref);
        if (request.bounds().costUsd() != null
                && agent.price() == null
                && CostReporting.sourceOf(agent.runtime()) == CostReporting.Source.NOT_REPORTED) {
            throw uncountable(ref);
        }
        agents.put(ref, agent);
    }

    static RoomyxException uncountable(String ref) {
        return new RoomyxException("--max-cost cannot be kept, because " + ref
                + " reports no cost. Give it a \"price\" in its config, or use --max-tokens.");
    }

    /** Works out what is left to ask, and what that is expected to use. */
    public EvalEstimate estimate() {
        AtomicLong total = new AtomicLong();
        AtomicLong pending = new AtomicLong();
        request.suite().forEach(each -> {
            total.incrementAndGet();
            pending.addAndGet(isPending(each) ? 1 : 0);
        });
        long stride = Math.max(1, pending.get() / CASES_SAMPLED) | 1;
        AtomicLong seen = new AtomicLong();
        List<ExpectedUsage> samples = new ArrayList<>();
        request.suite().forEach(each -> {
            if (isPending(each) && seen.getAndIncrement() % stride == 0) {
                samples.add(expect(each));
            }
        });
        ExpectedUsage sum = samples.stream().reduce(ExpectedUsage.NONE, ExpectedUsage::plus);
        return new EvalEstimate(
                total.get(), pending.get(), sum.times((double) pending.get() / Math.max(1, samples.size())));
    }

    private boolean isPending(EvalCase each) {
        return request.isFresh() || lacksAReply(each, folder.read(each));
    }

    /** Returns whether any step of a case is open or has failed. */
    boolean lacksAReply(EvalCase each, CaseRecord record) {
        return !panel.stepsOf(each).stream().map(record::get).allMatch(CaseAttempt::isAnswered);
    }

    private ExpectedUsage expect(EvalCase each) {
        CaseRecord record = folder.read(each);
        Predicate<String> isDue = step -> request.isFresh() || !record.get(step).isAnswered();
        long bytes = Utf8.length(each.plainPrompt());
        ExpectedUsage sum = isDue.test(CaseRecord.ROOM)
                ? runs.preview(each.room(roomChoices())).estimate().expected()
                : ExpectedUsage.NONE;
        for (SoloBaseline arm : panel.singleArms()) {
            if (isDue.test(arm.step())) {
                sum = sum.plus(CallEstimator.expectCall(agent(arm.ref()), bytes + (arm.isChecked() ? REPLY_BYTES : 0)));
            }
            if (each.expected() == null && isDue.test(panel.judgementStep(arm, false))) {
                sum = sum.plus(CallEstimator.expectCall(agent(requireNonNull(panel.judge())), bytes + 2 * REPLY_BYTES)
                        .times(2));
            }
        }
        return sum;
    }

    /** The user has agreed to the whole, so no single room asks again. */
    RunChoices roomChoices() {
        RunBounds bounds = request.bounds();
        return RunChoices.NONE
                .withAgents(panel.refs())
                .withBounds(new RunBounds(bounds.rounds(), null, null, null, bounds.turnSeconds()))
                .allowingLargeRun(true);
    }

    /** Returns whether an agent is known to run on a local server, which answers one request at a time. */
    boolean hasLocalAgent() {
        return agents.values().stream()
                .map(PricedAgent::runtime)
                .anyMatch(runtime -> CostReporting.sourceOf(runtime) == CostReporting.Source.FREE
                        || GrammarDecoding.isConfirmedFor(runtime));
    }

    PricedAgent agent(String ref) {
        return requireNonNull(agents.get(ref));
    }

    public EvalRequest request() {
        return request;
    }

    public EvalPanel panel() {
        return panel;
    }

    public EvalFolder folder() {
        return folder;
    }

    /** Returns the service that opens the evaluation's rooms. */
    public RoomService rooms() {
        return rooms;
    }

    RunService runs() {
        return runs;
    }

    RunEnvironment environment() {
        return environment;
    }

    ChildProcessLedger children() {
        return children;
    }
}
