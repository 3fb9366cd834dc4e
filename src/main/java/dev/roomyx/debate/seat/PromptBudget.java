package dev.roomyx.debate.seat;

import dev.roomyx.debate.prompt.TurnPrompt;

/** How long a seat's prompts may be. It starts with no limit, and learns one from the model's overflows. */
final class PromptBudget {
    private static final double SHRINK_FACTOR = 0.6;

    private volatile int maxChars = Integer.MAX_VALUE;

    int maxChars() {
        return maxChars;
    }

    /** Lowers the limit, for this and all later turns. Returns false if the prompt cannot be made any shorter. */
    boolean shrinkBelow(TurnPrompt tooLong) {
        int length = tooLong.render(maxChars).length();
        int lower = (int) (length * SHRINK_FACTOR);
        if (tooLong.render(lower).length() >= length) {
            return false;
        }
        maxChars = lower;
        return true;
    }

    /** Whether a prompt is short enough as it stands, as far as is known. */
    boolean allows(TurnPrompt prompt) {
        return prompt.render(Integer.MAX_VALUE).length() <= maxChars;
    }

    /** Learns that a prompt, as it stands, is too long. */
    void refuse(TurnPrompt tooLong) {
        maxChars = Math.min(maxChars, (int) (tooLong.render(Integer.MAX_VALUE).length() * SHRINK_FACTOR));
    }
}
