package dev.roomyx.agent;

import dev.roomyx.agent.claude.ClaudeProvider;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.FakeModel;
import java.util.List;

class ClaudeRuntimeIT extends CliRuntimeContract {
    @Override
    protected AgentProvider provider() {
        return new ClaudeProvider();
    }

    @Override
    protected List<FakeModel.Call> writes() {
        return List.of(
                new FakeModel.Call("Bash", new JsonObject().put("command", "touch " + madeFile())),
                new FakeModel.Call(
                        "Write", new JsonObject().put("file_path", madeFile()).put("content", "x")));
    }

    @Override
    protected String readingTool() {
        return "Read";
    }
}
