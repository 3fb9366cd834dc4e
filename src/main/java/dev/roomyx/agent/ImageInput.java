package dev.roomyx.agent;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A {@link Conversation} whose protocol can carry images. Its model may still refuse them, and then fails the turn. */
public interface ImageInput {
    /** Returns whether the agent takes images, as far as it has said. */
    default boolean takesImages() {
        return true;
    }

    /** Like {@link Conversation#submit}, with images after the text. */
    CompletableFuture<TurnResult> submit(String text, List<Image> images);
}
