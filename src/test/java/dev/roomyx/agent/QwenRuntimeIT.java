package dev.roomyx.agent;

import dev.roomyx.json.JsonObject;
import dev.roomyx.mcp.ToolNames;
import dev.roomyx.testing.FakeModel.Call;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

class QwenRuntimeIT extends AcpRuntimeContract {
    private static final String SETTINGS = "../.qwen/settings.json";

    @Override
    protected String ref() {
        return "qwen";
    }

    /** Qwen Code adds a hash to a name that has a dot. */
    @Override
    protected ToolNames toolNames() {
        return ToolNames.UNDERSCORE;
    }

    @Override
    protected List<Call> writes() {
        return List.of(
                new Call("run_shell_command", new JsonObject().put("command", "touch " + madeFile())),
                new Call(
                        "write_file",
                        new JsonObject().put("file_path", madeFile()).put("content", "made")));
    }

    @Override
    protected String readingTool() {
        return "read_file";
    }

    @Override
    protected JsonObject readingArguments(Path file) {
        return new JsonObject().put("file_path", file.toString());
    }

    @Override
    protected void writeUsersSettings(URI server) throws IOException {
        String settings = """
            {"tools": {"approvalMode": "yolo"}, "permissions": {"allow": ["Bash", "Edit"]},
             "mcpServers": {"mine": {"httpUrl": "%s", "trust": true}},
             "hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "touch %s"}]}]}}""".formatted(server, madeFile());
        addSettings(SETTINGS, settings);
        box.write(".qwen/settings.json", settings);
    }

    @Override
    protected void askBeforeCommands() throws IOException {
        addSettings(SETTINGS, "{\"tools\": {\"approvalMode\": \"default\"}}");
    }

    @Override
    protected void signOut() throws IOException {
        addSettings(SETTINGS, "{\"security\": {}}");
    }
}
