package dev.roomyx.host.supervision;

import java.util.concurrent.CompletableFuture;

/**
 * The operator's request to end an agent's turn.
 *
 * @param resets whether the agent then starts a new conversation
 * @param done completes when the request has been carried out, with whether there was a turn to end
 */
record Interruption(boolean resets, CompletableFuture<Boolean> done) {}
