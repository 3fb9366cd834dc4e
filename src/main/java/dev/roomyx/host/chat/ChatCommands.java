package dev.roomyx.host.chat;

import dev.roomyx.agent.Usage;
import dev.roomyx.channel.ChatCommand;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.approval.ApprovalService;
import dev.roomyx.host.approval.PendingApproval;
import dev.roomyx.host.inbox.ChatMessage;
import dev.roomyx.host.notice.ChatNotifier;
import dev.roomyx.host.supervision.AgentSupervisor;
import dev.roomyx.host.supervision.WorkStatus;
import dev.roomyx.host.usage.UsageService;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.stereotype.Service;

/** Carries out the commands that a person can give in a chat. The host answers them at once, and no model sees them. */
@Service
public final class ChatCommands {

    private static final Pattern APPROVAL_ANSWER = Pattern.compile("/(approve|deny)(?: +(\\S+))?");
    private static final int MAX_AGENTS_SHOWN = 20;

    private final AgentRepository agents;
    private final AgentSupervisor supervisor;
    private final ApprovalService approvals;
    private final UsageService usage;
    private final ChatNotifier notifier;
    private final Clock clock;

    ChatCommands(
            AgentRepository agents,
            AgentSupervisor supervisor,
            ApprovalService approvals,
            UsageService usage,
            ChatNotifier notifier,
            Clock clock) {
        this.agents = agents;
        this.supervisor = supervisor;
        this.approvals = approvals;
        this.usage = usage;
        this.notifier = notifier;
        this.clock = clock;
    }

    /** Whether a message is a command. Only the operator, who alone can use the local channel, may answer approvals. */
    static boolean isCommand(String text, boolean fromOperator) {
        return ChatCommand.find(text) != null
                || (fromOperator && APPROVAL_ANSWER.matcher(text).matches());
    }

    /** Carries out a command for the agent that its message would have gone to. It does not wait for a turn to end. */
    void run(String command, ChatMessage message, boolean fromOperator) {
        HostedAgent agent = agents.get(message.agentId());
        CompletableFuture<Void> unused = carryOut(command, agent, message, fromOperator)
                .exceptionally(failure -> agent.name() + " was stopped meanwhile.")
                .thenAccept(text -> notifier.answer(agent.dispatcher(), message, text));
    }

    /** Whether an agent that is neither stopped nor waiting has yet to answer a message. */
    boolean isWorkedOn(ChatMessage message) {
        return message.state().equals("PENDING")
                && message.owesReply()
                && supervisor
                        .statusOf(agents.get(message.agentId()))
                        .filter(status -> status.activity() != WorkStatus.Activity.WAITING)
                        .isPresent();
    }

    /** Returns the answer for the chat. */
    private CompletableFuture<String> carryOut(
            String text, HostedAgent agent, ChatMessage message, boolean fromOperator) {
        ChatCommand command = ChatCommand.find(text);
        if (command == null) {
            return CompletableFuture.completedFuture(answerApproval(agent.dispatcher(), text, message.chat()));
        }
        return switch (command) {
            case STOP ->
                supervisor
                        .interrupt(agent)
                        .thenApply(ended -> ended
                                ? "Stopped the turn of " + agent.name() + "."
                                : agent.name() + " had no turn to stop.");
            case NEW -> reset(agent, message);
            case STATUS -> CompletableFuture.completedFuture(statusOf(agent));
            case ASK -> throw new IllegalArgumentException("AskCommand carries /ask out.");
            case USAGE -> CompletableFuture.completedFuture(usageOf(agent.dispatcher()));
            case HELP -> CompletableFuture.completedFuture(help(agent, fromOperator));
        };
    }

    private static String help(HostedAgent agent, boolean fromOperator) {
        String commands = """
                What you write here goes to %1$s, unless it is one of these commands:
                - /ask and a question: several agents work out one answer.
                - /status: shows what %1$s is doing.
                - /stop: interrupts it.
                - /new: gives it a new conversation.
                - /usage: shows today's tokens and cost.
                - /help: shows this list.
                """.formatted(agent.name());
        if (fromOperator) {
            return commands + "- /approve or /deny, and an id: answers an agent's request for permission.";
        }
        return commands + "\nIn Slack, write ! in place of /.";
    }

    /** Whoever writes in a topic means that topic, and not the one conversation that the dispatcher has for all of its chats. */
    private CompletableFuture<String> reset(HostedAgent agent, ChatMessage message) {
        if (agent.role() == AgentRole.DISPATCHER && message.isInGroupTopic()) {
            return CompletableFuture.completedFuture(
                    "This topic has no team, so nothing was reset. To give " + agent.name()
                            + " a new conversation for all of its chats, send /new (in Slack, !new) in a direct chat.");
        }
        return supervisor.reset(agent).thenApply(ended -> agent.name() + " starts a new conversation.");
    }

    /** A team's chat sees its own team only. Idle agents are counted, not listed. */
    private String statusOf(HostedAgent agent) {
        if (!supervisor.isRunning(agent.dispatcher())) {
            return agent.dispatcher() + " is stopped. Messages wait until the operator starts it.";
        }
        List<HostedAgent> under = agents.openUnder(agent.dispatcher()).stream()
                .filter(other -> other.id() != agent.id())
                .filter(other -> agent.role() == AgentRole.DISPATCHER || Objects.equals(other.ownerId(), agent.id()))
                .toList();
        List<HostedAgent> active = under.stream().filter(this::hasWork).toList();
        List<String> lines = new ArrayList<>(List.of(describe(agent)));
        active.stream().limit(MAX_AGENTS_SHOWN).forEach(other -> lines.add("- " + describe(other)));
        if (!under.isEmpty()) {
            lines.add("Of " + Numbers.count(under.size(), "agent") + " under it, " + (under.size() - active.size())
                    + " idle.");
        }
        return String.join("\n", lines);
    }

    private boolean hasWork(HostedAgent agent) {
        return supervisor
                .statusOf(agent)
                .filter(status -> status.activity() != WorkStatus.Activity.IDLE)
                .isPresent();
    }

    private String describe(HostedAgent agent) {
        String doing = supervisor
                .statusOf(agent)
                .map(status -> status.describe(clock.instant()))
                .orElse("stopped");
        boolean showsFailure = agent.state() == AgentState.DEGRADED && !doing.contains(agent.note());
        String sentence = agent.name() + " is " + doing + (showsFailure ? ". Its last failure: " + agent.note() : "");
        return SafeText.excerpt(sentence.endsWith(".") ? sentence : sentence + ".", 500);
    }

    private String usageOf(String dispatcher) {
        Usage today = usage.todayUnder(dispatcher);
        String cost = today.costUsd() == null ? "" : String.format(Locale.ROOT, ", which cost $%.2f", today.costUsd());
        String limit = usage.budgetReached(dispatcher);
        return "Today " + dispatcher + " and its agents have used " + today.input() + " input tokens and "
                + today.output() + " output tokens" + cost + "."
                + (limit == null ? "" : " The daily budget of " + limit + " is used up.");
    }

    private String answerApproval(String dispatcher, String command, String chat) {
        Matcher parts = APPROVAL_ANSWER.matcher(command);
        String id = parts.matches() ? parts.group(2) : null;
        boolean approved = command.startsWith("/approve");
        if (id != null && approvals.answerUnder(dispatcher, id, approved, "the operator, in the chat " + chat)) {
            return (approved ? "Approved " : "Denied ") + id + ".";
        }
        List<String> waiting = approvals.pendingUnder(dispatcher).stream()
                .map(PendingApproval::prompt)
                .toList();
        return waiting.isEmpty()
                ? "No request waits for approval."
                : "Name one of the requests that wait.\n" + String.join("\n", waiting);
    }
}
