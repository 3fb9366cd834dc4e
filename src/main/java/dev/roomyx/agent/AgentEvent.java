package dev.roomyx.agent;

/** What happens in a conversation. Each turn ends in one {@link TurnResult}, which has its usage. */
public sealed interface AgentEvent
        permits AgentEvent.Text, AgentEvent.ToolUse, AgentEvent.Notice, AgentEvent.Died, TurnResult {
    /** A whole message of the agent's. */
    record Text(String text) implements AgentEvent {}

    /** The agent calls a tool. */
    record ToolUse(String name) implements AgentEvent {}

    /** Something that an operator should know, such as a permission that was declined. */
    record Notice(String text) implements AgentEvent {}

    /** The agent's process ended although nobody closed the conversation. */
    record Died(String reason, TurnResult.Problem problem) implements AgentEvent {
        /** An end whose problem is not specified. */
        public Died(String reason) {
            this(reason, TurnResult.Problem.UNSPECIFIED);
        }
    }
}
