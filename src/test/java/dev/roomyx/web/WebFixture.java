package dev.roomyx.web;

import dev.roomyx.install.Machine;
import dev.roomyx.mcp.ServerPorts;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.web.access.WebAccess;
import dev.roomyx.workspace.CommandEnvironment;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.ActiveProfiles;
import org.springframework.test.context.bean.override.convention.TestBean;

/** The pages of a scratch project, which has the sample room as {@code sample}. A room that they start is a real process. */
@SpringBootTest(webEnvironment = WebEnvironment.RANDOM_PORT)
@ActiveProfiles({"management", "web"})
@DirtiesContext
@Timeout(180)
abstract class WebFixture {
    protected static final String LOGS = ".roomyx/rooms/logs/";
    protected static Sandbox box;

    @Autowired
    protected WebAccess access;

    @Autowired
    private ServerPorts ports;

    @TestBean(methodName = "dev.roomyx.web.WebFixture#sandboxEnvironment")
    private CommandEnvironment environment;

    @TestBean(methodName = "dev.roomyx.web.WebFixture#sandboxMachine")
    private Machine machine;

    protected Visitor visitor;

    @BeforeAll
    static void createProject(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.environment.put("HOME", box.home.toString());
        box.write(".roomyx/config.json", "{\"rooms\": {\"agents\": [\"openai:scripted\"]}}");
        box.run("demo --keep " + LOGS + "sample.jsonl").ok();
    }

    static CommandEnvironment sandboxEnvironment() {
        return box.commandEnvironment();
    }

    static Machine sandboxMachine() {
        return box.machineIn(box.dir);
    }

    @BeforeEach
    void followTheLink() {
        visitor = new Visitor(address(access.link("/")));
    }

    protected URI address(String path) {
        return ports.mcpUrl().resolve(path);
    }

    /** Creates a room of Ann, Bo and Cy in the project's folder of logs, and returns the path of its log. */
    protected static String newRoom(String name, String goal) {
        box.run("room new " + LOGS + name + ".jsonl --roster ann:Ann,bo:Bo,cy:Cy --goal", goal)
                .ok();
        return LOGS + name + ".jsonl";
    }
}
