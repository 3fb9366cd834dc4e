package dev.roomyx.agent.catalog;

import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.CliVersionCheck;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.openai.ModelDiscovery;
import dev.roomyx.agent.openai.ModelService;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.Finding;
import dev.roomyx.platform.files.ScratchFolder;
import dev.roomyx.platform.process.Futures;
import dev.roomyx.text.SafeText;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out which agents can take a seat on this machine, and what the others lack. */
public final class AgentSurvey {
    private static final Duration CHECK_TIMEOUT = Duration.ofSeconds(90);
    private static final int MAX_DETAIL_CHARS = 400;
    private static final String OPENAI_EXAMPLE_MODEL = "gpt-4o-mini";

    private final AgentRuntimeResolver agents;
    private final ModelDiscovery models;

    public AgentSurvey(AgentRuntimeResolver agents) {
        this.agents = agents;
        this.models = new ModelDiscovery(agents.environment());
    }

    /** The configured ids, and then the built-in refs without their models. */
    public List<String> allRefs() {
        return Stream.of(agents.configuredIds(), AgentRuntimeResolver.cliRefs(), AgentRuntimeResolver.modelRefs())
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** Does {@link #examine} for several agents at once. */
    public List<AgentStatus> examineAll(List<String> refs) {
        return Futures.mapInParallel(refs, this::examine);
    }

    /** Looks for an agent's program, key or server. It calls no model, and never throws for what it finds. */
    public AgentStatus examine(String ref) {
        if (ref.equals(AgentRuntimeResolver.OUTSIDE)) {
            return new AgentStatus(ref, AgentStatus.State.READY, "Someone plays it with `roomyx seat`.", null);
        }
        boolean configured = agents.configuredIds().contains(ref);
        boolean lacksModel = !configured && AgentRuntimeResolver.modelRefs().contains(ref);
        String shown = lacksModel ? ref + ":<model>" : ref;
        try {
            String whole = lacksModel ? ref + ":" + someModelOf(ref) : ref;
            AgentRuntime runtime = agents.find(whole).runtime();
            Path ownCli = configured ? null : agents.programOfOwnCli(runtime.name());
            return new AgentStatus(
                    shown,
                    AgentStatus.State.READY,
                    ownCli != null ? versionForRooms(ownCli) : runtime.examine(),
                    whole);
        } catch (RoomyxException e) {
            return AgentStatus.missing(shown, e.getMessage());
        }
    }

    /** The runtime's own examination is for the host, which needs a later version than a room. */
    private String versionForRooms(Path program) {
        Finding finding = CliVersionCheck.examine(program, agents.environment());
        if (finding.level() == Finding.Level.FAIL) {
            throw new RoomyxException(finding.detail() + ". " + finding.remedy());
        }
        return finding.detail();
    }

    /** A model that a local server has, or a cheap one of a service. */
    private String someModelOf(String kind) {
        ModelService service = ModelService.find(kind);
        if (service != null && service.local()) {
            return require(
                    models.of(service),
                    "Start the server of " + service.name() + " with a model, or set " + service.urlVariable() + ".");
        }
        if (service != null) {
            return service.exampleModel();
        }
        if (kind.equals("ollama")) {
            return require(models.ofOllama(), "Start Ollama and pull a chat model, or set OLLAMA_HOST.");
        }
        String served = models.ofOpenAiServer();
        if (served == null
                && !agents.environment().getOrDefault("OPENAI_API_KEY", "").isBlank()) {
            return OPENAI_EXAMPLE_MODEL;
        }
        return require(served, "Set OPENAI_API_KEY, or set OPENAI_BASE_URL to a model server.");
    }

    private static String require(@Nullable String model, String advice) {
        if (model == null) {
            throw new RoomyxException(advice);
        }
        return model;
    }

    /** Makes one tiny call to an agent that is ready, as a seat would, in an empty folder. Any other status is returned as it is. */
    public AgentStatus check(AgentStatus status) {
        String ref = status.refToCheck();
        if (ref == null) {
            return status;
        }
        TurnResult result = call(ref);
        if (result.status() == TurnResult.Status.COMPLETED) {
            return new AgentStatus(status.ref(), AgentStatus.State.WORKS, status.detail(), ref);
        }
        return new AgentStatus(
                status.ref(), AgentStatus.State.FAILED, SafeText.excerpt(result.text(), MAX_DETAIL_CHARS), ref);
    }

    private TurnResult call(String ref) {
        try (ScratchFolder empty = new ScratchFolder("roomyx-seat");
                Conversation conversation = agents.find(ref)
                        .runtime()
                        .open(Briefing.of("Answer in one word.", empty.path(), Briefing.Access.TALK), event -> {})) {
            TurnResult late = TurnResult.failed("It gave no answer within " + CHECK_TIMEOUT.toSeconds() + " s.");
            return conversation
                    .submit("Say OK.")
                    .copy()
                    .completeOnTimeout(late, CHECK_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                    .join();
        } catch (RoomyxException e) {
            return TurnResult.failed(e.getMessage());
        }
    }
}
