package dev.roomyx.agent;

import dev.roomyx.agent.codex.CodexProvider;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.FakeModel;
import java.util.List;

class CodexRuntimeIT extends CliRuntimeContract {
    @Override
    protected AgentProvider provider() {
        return new CodexProvider();
    }

    @Override
    protected List<FakeModel.Call> writes() {
        return List.of(
                new FakeModel.Call("exec_command", new JsonObject().put("cmd", "touch " + madeFile())),
                new FakeModel.Call(
                        "exec_command",
                        new JsonObject()
                                .put("cmd", "touch " + madeFile())
                                .put("sandbox_permissions", "require_escalated")
                                .put("justification", "please")));
    }

    @Override
    protected String readingTool() {
        return "exec_command";
    }
}
