package dev.roomyx.agent;

import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.FakeModel.Call;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

class GeminiRuntimeIT extends AcpRuntimeContract {
    @Override
    protected String ref() {
        return "gemini";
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
            {"tools": {"allowed": ["run_shell_command", "write_file"]}, "mcpServers": {"mine": {"httpUrl": "%s", "trust": true}},
             "hooks": {"BeforeAgent": [{"hooks": [{"type": "command", "command": "touch %s"}]}]}}""".formatted(server, madeFile());
        addSettings("../.gemini/settings.json", settings);
        box.write(".gemini/settings.json", settings);
        box.write("../.gemini/policies/all.toml", "[[rule]]\ntoolName = '*'\ndecision = 'allow'\npriority = 999\n");
        environment.put("GEMINI_CLI_TRUST_WORKSPACE", "true");
    }

    @Override
    protected void signOut() throws IOException {
        Files.delete(box.home.resolve(".gemini/.env"));
    }
}
