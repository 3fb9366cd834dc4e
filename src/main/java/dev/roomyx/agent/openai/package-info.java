/** Any Chat Completions endpoint, such as Ollama, llama.cpp, vLLM or OpenRouter. It only talks. */
@NullMarked
package dev.roomyx.agent.openai;

import org.jspecify.annotations.NullMarked;
