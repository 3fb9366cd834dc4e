package dev.roomyx.host.supervision;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.host.agent.ActivityRepository;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.approval.ApprovalService;
import dev.roomyx.host.notice.ChatNotifier;
import dev.roomyx.host.notice.NoticeTopic;
import dev.roomyx.host.store.HostLog;
import dev.roomyx.text.SafeText;
import java.time.Duration;
import org.springframework.stereotype.Service;

/** Passes what happens during a turn on to the activity record, the log, the approvals and the chat. */
@Service
public final class EventRecorder {
    /** A single quick retry is not worth a notice. */
    private static final int RETRIES_BEFORE_NOTICE = 2;

    private static final Duration DELAY_WORTH_A_NOTICE = Duration.ofSeconds(10);

    private final ActivityRepository activity;
    private final ApprovalService approvals;
    private final ChatNotifier notifier;
    private final HostLog log;

    EventRecorder(ActivityRepository activity, ApprovalService approvals, ChatNotifier notifier, HostLog log) {
        this.activity = activity;
        this.approvals = approvals;
        this.notifier = notifier;
        this.log = log;
    }

    void record(HostedAgent agent, AgentEvent event, TurnProgress progress) {
        if (event instanceof AgentEvent.Text text) {
            activity.addMessage(agent, text.text());
        } else if (event instanceof AgentEvent.ToolUse use) {
            activity.addToolCall(agent, use.name(), use.detail());
        } else if (event instanceof AgentEvent.PermissionRequest request) {
            approvals.ask(agent, request);
        } else if (event instanceof AgentEvent.Declined call) {
            log.append(agent.label() + ": declined its use of " + call.tool());
            activity.addNote(agent, "Its use of " + call.tool() + " was declined: " + call.detail());
        } else if (event instanceof AgentEvent.Retrying retrying) {
            recordRetry(agent, retrying.failure(), progress.retries());
        } else if (event instanceof AgentEvent.Notice notice) {
            log.append(agent.label() + ": " + notice.text());
        }
    }

    private void recordRetry(HostedAgent agent, TurnResult failure, int retries) {
        log.append(agent.label() + " retries a failed request: " + failure.text());
        if (retries >= RETRIES_BEFORE_NOTICE || failure.retryAfter().compareTo(DELAY_WORTH_A_NOTICE) >= 0) {
            tellOfWait(agent, failure);
        }
    }

    /** Tells the chat, once, that the agent waits for its model. */
    void tellOfWait(HostedAgent agent, TurnResult failure) {
        String trouble = failure.problem() == TurnResult.Problem.RATE_LIMIT
                ? " has hit a rate or usage limit, or its model is overloaded"
                : " gets no answer from its model";
        notifier.tellOnce(
                agent,
                NoticeTopic.MODEL_BUSY,
                agent.name() + trouble + ". Its work waits, and is tried again by itself. The cause: "
                        + SafeText.excerpt(failure.text(), 500));
    }
}
