/** Agents that speak the Agent Client Protocol (ACP), such as OpenCode, Copilot CLI, Gemini CLI and Qwen Code. */
@NullMarked
package dev.roomyx.agent.acp;

import org.jspecify.annotations.NullMarked;
