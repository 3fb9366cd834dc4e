package dev.roomyx.agent.openai;

import dev.roomyx.agent.TurnResult.Problem;
import java.util.regex.Pattern;

/**
 * What a model answered.
 *
 * @param text the answer, or for a failure the reason
 * @param problem {@code CUT_OFF} for a partial answer, {@code UNSPECIFIED} for a whole one, and otherwise a failure
 * @param stoppedWhileReasoning whether the length limit was reached before the answer began
 */
record ChatReply(String text, Problem problem, boolean stoppedWhileReasoning) {
    /** Reasoning that the server left in the content, with nothing after it. */
    private static final Pattern ONLY_REASONING = Pattern.compile("(?s)<think>(?!.*</think>).*|.*</think>");

    /** A reply that the model finished. Some servers file the answer as reasoning when a schema is in force. */
    static ChatReply whole(String content, String reasoning) {
        return new ChatReply(content.isBlank() ? reasoning : content, Problem.UNSPECIFIED, false);
    }

    /** A reply that reached the length limit. */
    static ChatReply atLimit(String content) {
        boolean noAnswer =
                content.isBlank() || ONLY_REASONING.matcher(content.strip()).matches();
        return new ChatReply(content, Problem.CUT_OFF, noAnswer);
    }

    /** A reply that the server broke off, as Ollama does when a model repeats one token. */
    static ChatReply brokenOff(String content) {
        return new ChatReply(content, Problem.CUT_OFF, false);
    }

    static ChatReply failure(String reason, Problem problem) {
        return new ChatReply(reason, problem, false);
    }

    boolean isFailure() {
        return problem != Problem.UNSPECIFIED && problem != Problem.CUT_OFF;
    }
}
