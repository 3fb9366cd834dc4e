/**
 * Models behind an HTTP API: any Chat Completions endpoint, and Ollama's native API. They only talk.
 *
 * <p>{@code ChatClient} makes one call, with its fall-backs. A {@code ChatApi} is the wire format, and
 * {@code HttpTransport} the connection.
 */
@NullMarked
package dev.roomyx.agent.openai;

import org.jspecify.annotations.NullMarked;
