package dev.roomyx.host.workflow;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.host.FailingClock;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.config.HostTimeLimits;
import java.time.Clock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class WorkflowServiceTest {
    private static final HostedAgent OWNER = new HostedAgent(
            1,
            "desk",
            "desk",
            AgentRole.DISPATCHER,
            null,
            "main",
            "",
            "",
            "/",
            null,
            null,
            null,
            AgentState.RUNNING,
            "",
            "");

    @Test
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void anErrorFailsTheStartAndFreesItsPlace() {
        Clock clock = new FailingClock(() -> {
            throw new NoClassDefFoundError("a missing class");
        });
        WorkflowService workflows = new WorkflowService(null, null, null, clock, HostTimeLimits.DEFAULTS);
        WorkflowScript script = WorkflowScript.parse("export const meta = {name: 'n', description: ''}");

        for (int attempt = 0; attempt <= WorkflowService.MAX_RUNNING; attempt++) {
            assertThatThrownBy(() -> workflows.start(OWNER, script, null, null))
                    .hasMessageContaining("a missing class");
        }
    }
}
