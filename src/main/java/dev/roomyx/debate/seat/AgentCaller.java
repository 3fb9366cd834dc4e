package dev.roomyx.debate.seat;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.AgentSetupException;
import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.GrammarDecoding;
import dev.roomyx.agent.Image;
import dev.roomyx.agent.ImageInput;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.catalog.PricedAgent;
import dev.roomyx.debate.prompt.PromptTemplates;
import dev.roomyx.debate.prompt.TurnPrompt;
import dev.roomyx.debate.reply.ReplyRules;
import dev.roomyx.debate.reply.SchemaDialect;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.ScratchFolder;
import dev.roomyx.platform.process.Sleeper;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts one prompt to an agent in a fresh conversation, so that no call depends on an earlier one. */
final class AgentCaller {
    /** Matches the name of a model of under 5 billion parameters, such as {@code qwen3:0.6b} or {@code SmolLM2-135M}. */
    private static final Pattern SMALL_MODEL =
            Pattern.compile("(?i)(?<![a-z\\d.])([0-4](\\.\\d+)?b|\\d{2,3}m)(?![a-z\\d])");

    /** Matches what services say when their model takes no image. */
    private static final Pattern REFUSES_IMAGES =
            Pattern.compile("(?i)image|vision|multi-?modal|mmproj|content.{0,40}(string|array|sequence)");

    private final PricedAgent agent;
    private final AgentRuntime runtime;
    private final Briefing briefing;
    private final List<Image> images;
    private final Duration timeout;
    private volatile boolean isBlind;
    private volatile @Nullable String reportedModel;

    /** Whether the model is known to be small, or has run on until it was cut off. Only then are its replies held to a length. */
    private volatile boolean needsLimits;

    AgentCaller(PricedAgent agent, Briefing briefing, List<Image> images, Duration timeout) {
        this.images = images;
        this.agent = agent;
        this.runtime = agent.runtime();
        this.briefing = briefing;
        this.timeout = timeout;
        this.needsLimits =
                SMALL_MODEL.matcher(requireNonNullElse(runtime.model(), "")).find();
    }

    AgentRuntime runtime() {
        return runtime;
    }

    /** Returns the model that was asked for, or else the one that the agent has last reported, if any. */
    @Nullable
    String model() {
        return runtime.model() != null ? runtime.model() : reportedModel;
    }

    /** Returns the kind of schema that the agent takes, as far as its calls have shown. */
    SchemaDialect dialect() {
        if (needsLimits && runtime instanceof GrammarDecoding server && server.decodesByGrammar()) {
            return SchemaDialect.GRAMMAR;
        }
        return SchemaDialect.PORTABLE;
    }

    /**
     * Blocks until the agent has answered or failed. The conversation is closed on return.
     *
     * @param maxChars the length to which the prompt is shortened
     * @throws TimeoutException if the agent takes longer than the time-out
     */
    TurnResult call(TurnPrompt prompt, ReplyRules rules, int maxChars) throws TimeoutException {
        boolean offersImages = !images.isEmpty() && !isBlind;
        TurnResult result = callOnce(prompt, rules, maxChars);
        if (offersImages
                && result.status() == TurnResult.Status.FAILED
                && REFUSES_IMAGES.matcher(result.text()).find()) {
            isBlind = true;
            return callOnce(prompt, rules, maxChars);
        }
        return result;
    }

    /** Returns whether there are images, and the agent has turned out not to take them. */
    boolean isBlind() {
        return isBlind;
    }

    private CompletableFuture<TurnResult> submit(Conversation conversation, TurnPrompt prompt, int maxChars) {
        if (images.isEmpty()) {
            return conversation.submit(prompt.render(maxChars));
        }
        if (!isBlind && conversation instanceof ImageInput viewer && viewer.takesImages()) {
            return viewer.submit(prompt.render(maxChars), images);
        }
        isBlind = true;
        return conversation.submit(
                prompt.followedBy(PromptTemplates.fill("no-images", Map.of())).render(maxChars));
    }

    private TurnResult callOnce(TurnPrompt prompt, ReplyRules rules, int maxChars) throws TimeoutException {
        SchemaDialect dialect = dialect();
        JsonObject schema = rules.schema(dialect);
        TurnPrompt complete = prompt;
        if (dialect == SchemaDialect.GRAMMAR) {
            complete = prompt.followedBy(PromptTemplates.fill("length", Map.of("limit", rules.grammarBodyLimit())));
        }
        try (ScratchFolder empty = new ScratchFolder("roomyx-seat");
                Conversation conversation = runtime.open(briefingIn(empty).replyingIn(schema), event -> {})) {
            TurnResult result = submit(conversation, complete, maxChars).get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            if (result.problem() == TurnResult.Problem.CUT_OFF) {
                needsLimits = true;
            }
            if (conversation.reportedModel() != null) {
                reportedModel = conversation.reportedModel();
            }
            return new TurnResult(
                    result.status(),
                    result.text(),
                    agent.priced(result.usage()),
                    result.retryAfter(),
                    result.problem());
        } catch (AgentSetupException e) {
            return TurnResult.failed(String.valueOf(e.getMessage()), TurnResult.Problem.SETUP);
        } catch (RoomyxException e) {
            return TurnResult.failed(String.valueOf(e.getMessage()));
        } catch (ExecutionException e) {
            return TurnResult.failed(String.valueOf(e.getCause()));
        } catch (InterruptedException e) {
            throw Sleeper.interrupted(e);
        }
    }

    /** A seat that only talks has no use for the project, so no runtime is told where that is. */
    private Briefing briefingIn(ScratchFolder empty) {
        if (briefing.access() == Briefing.Access.TALK) {
            return Briefing.of(briefing.instructions(), empty.path(), Briefing.Access.TALK);
        }
        return briefing;
    }
}
