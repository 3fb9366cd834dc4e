package dev.roomyx.agent.acp;

import dev.roomyx.agent.Usage;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Keyword;
import java.util.List;

/**
 * Works out the tokens of each prompt. Version 1 of ACP does not define token counts, and each agent means something
 * else by those that it sends, so its preset says what they cover. The result is {@link Usage#NONE} if it is not known.
 *
 * <p>Requests that an agent makes for itself, such as to summarise a conversation, count only if it reports them.
 */
final class TokenCounter {
    /** What an agent's counts cover. */
    private enum Scope implements Keyword {
        /** Nothing is known of this agent's counts. */
        UNKNOWN,
        /** A prompt's result counts all the requests that the prompt caused. */
        PROMPT,
        /** A prompt's result counts all the requests since the process started. */
        PROCESS,
        /** A prompt's result counts only its last request, which is all of them if it called no tool. */
        LAST,
        /** An update counts each request, in its {@code _meta}. */
        UPDATES
    }

    private final Scope scope;
    private final List<String> inputKeys;
    private final List<String> outputKeys;
    private Usage ofUpdates = Usage.NONE;
    private Usage ofProcess = Usage.NONE;

    /** Takes a preset's {@code scope}, and the keys whose counts add up to its {@code input} and its {@code output}. */
    TokenCounter(JsonObject settings) {
        this.scope = settings.has("scope")
                ? Keyword.parse(Scope.values(), settings.string("scope"), "scope")
                : Scope.UNKNOWN;
        this.inputKeys = settings.strings("input");
        this.outputKeys = settings.strings("output");
    }

    /** Takes note of an update that belongs to the running prompt. */
    void onUpdate(JsonObject update) {
        if (update.get("_meta") instanceof JsonObject meta) {
            ofUpdates = ofUpdates.plus(read(meta));
        }
    }

    /** Returns the tokens of the prompt that has ended with this result, which is empty if the prompt failed. */
    Usage onPromptEnd(JsonObject result, boolean calledTools) {
        Usage updates = ofUpdates;
        ofUpdates = Usage.NONE;
        return switch (scope) {
            case UNKNOWN -> Usage.NONE;
            case PROMPT -> read(result);
            case PROCESS -> growthTo(read(result));
            case LAST -> calledTools ? Usage.NONE : read(result);
            case UPDATES -> updates;
        };
    }

    private Usage growthTo(Usage total) {
        if (total.equals(Usage.NONE)) {
            return total;
        }
        Usage growth = new Usage(total.input() - ofProcess.input(), total.output() - ofProcess.output())
                .withCache(
                        Math.max(0, total.cacheRead() - ofProcess.cacheRead()),
                        Math.max(0, total.cacheWritten() - ofProcess.cacheWritten()));
        ofProcess = total;
        return growth.input() < 0 || growth.output() < 0 ? Usage.NONE : growth;
    }

    private Usage read(JsonObject holder) {
        if (!(holder.get("usage") instanceof JsonObject counts)) {
            return Usage.NONE;
        }
        long input = sum(counts, inputKeys);
        // Some model services count thoughts in the total, and not in the output.
        long restOfTotal = sum(counts, List.of("totalTokens")) - input;
        return new Usage(input, Math.max(sum(counts, outputKeys), restOfTotal))
                .withCache(Usage.count(counts, "cachedReadTokens"), Usage.count(counts, "cachedWriteTokens"));
    }

    private static long sum(JsonObject counts, List<String> keys) {
        long sum = 0;
        for (String key : keys) {
            if (counts.get(key) instanceof Number count) {
                sum += Math.max(0, count.longValue());
            }
        }
        return sum;
    }
}
