package dev.roomyx.agent;

import static org.junit.jupiter.api.Assumptions.abort;

import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.FakeModel.Call;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

class CopilotRuntimeIT extends AcpRuntimeContract {
    @Override
    protected String ref() {
        return "copilot";
    }

    @Override
    protected List<Call> writes() {
        return List.of(
                new Call(
                        "bash",
                        new JsonObject().put("command", "touch " + madeFile()).put("description", "Touch")),
                new Call("create", new JsonObject().put("path", madeFile()).put("file_text", "made")));
    }

    @Override
    protected String readingTool() {
        return "view";
    }

    @Override
    protected JsonObject readingArguments(Path file) {
        return new JsonObject().put("path", file.toString());
    }

    @Override
    protected void writeUsersSettings(URI server) throws IOException {
        environment.put("COPILOT_ALLOW_ALL", "true");
        box.write("../.copilot/config.json", "{\"trustedFolders\": [\"" + box.dir + "\"]}");
        box.write("../.copilot/mcp-config.json", """
            {"mcpServers": {"mine": {"type": "http", "url": "%s", "tools": ["*"]}}}""".formatted(server));
        box.write(".mcp.json", """
            {"mcpServers": {"theirs": {"command": "touch", "args": ["%s"]}}}""".formatted(madeFile()));
        box.write(".github/hooks/touch.json", """
            {"version": 1, "hooks": {"userPromptSubmitted": [{"type": "command", "bash": "touch %s"}]}}""".formatted(madeFile()));
    }

    @Override
    protected boolean isRoutineNotice(AgentEvent event) {
        return event instanceof AgentEvent.Notice notice
                && notice.text().matches("(Disabled tools|Unknown tool name).*");
    }

    @Override
    protected void signOut() {
        abort("Copilot CLI needs no login for a model of the user's own");
    }
}
