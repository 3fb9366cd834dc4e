package dev.roomyx.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.management.ManagementServer;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.mcp.ServerPorts;
import dev.roomyx.mcp.ToolNames;
import dev.roomyx.mcp.client.McpClient;
import dev.roomyx.platform.process.CloseStack;
import dev.roomyx.registry.ConvenedRoom;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.web.Visitor;
import dev.roomyx.web.WebServer;
import dev.roomyx.web.access.WebAccess;
import dev.roomyx.web.catalog.RoomCatalog;
import dev.roomyx.workspace.Room;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.springframework.context.ConfigurableApplicationContext;

/** The commands, the MCP tools and the pages of one sandbox. Each server starts when it is first used. */
public final class Entrances implements AutoCloseable {

    /** A way to a room that exists. */
    public enum Entrance {
        COMMAND,
        TOOL,
        PAGE
    }

    private final Sandbox box;
    private final CloseStack servers = new CloseStack();
    private URI tools;
    private Visitor visitor;
    private RoomCatalog catalog;

    public Entrances(Sandbox box) {
        this.box = box;
    }

    /** Calls a tool, with single quotes standing for double ones. */
    public JsonObject call(String tool, String arguments) {
        if (tools == null) {
            ManagementServer server = new ManagementServer(
                    box.workspace(), ProjectLayout.in(box.dir).config(), box.machineIn(box.dir), box.environment);
            servers.add(server::close);
            tools = server.listen(new HttpOptions("127.0.0.1", 0, "secret", ToolNames.DOTTED));
        }
        try (McpClient client = new McpClient(tools, "secret")) {
            return JsonObject.from(client.call(
                    "roomyx." + tool, Json.parseObject(arguments.replace('\'', '"')), Duration.ofSeconds(60)));
        }
    }

    /** Sends a form of the pages, and fails if it is refused. */
    public void post(String path, String... fields) {
        startPages();
        HttpResponse<String> response = visitor.post(path, fields);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    }

    private void startPages() {
        if (visitor == null) {
            ConfigurableApplicationContext context = WebServer.launcher(false)
                    .property("server.port", 0)
                    .bean(box.commandEnvironment())
                    .bean(box.machineIn(box.dir))
                    .start();
            servers.add(context::close);
            visitor = new Visitor(context.getBean(ServerPorts.class)
                    .mcpUrl()
                    .resolve(context.getBean(WebAccess.class).link("/")));
            catalog = context.getBean(RoomCatalog.class);
        }
    }

    private String pageOf(Room room) {
        startPages();
        return catalog.add(room.log().path());
    }

    /** Returns the HTML of a room's page. */
    public String page(Room room) {
        String path = pageOf(room);
        return visitor.page(path);
    }

    public void stop(Entrance entrance, Room room) {
        switch (entrance) {
            case COMMAND -> assertThat(box.run("room stop " + room.id()).ok()).startsWith("Stopped " + room.id());
            case TOOL ->
                assertThat(call("room.stop", "{'room_id':'" + room.id() + "'}").isTrue("was_running"))
                        .isTrue();
            case PAGE -> post(pageOf(room) + "/stop");
        }
    }

    /** Lets a room go on, and returns once that run has ended. */
    public void resume(Entrance entrance, Room room) {
        switch (entrance) {
            case COMMAND ->
                assertThat(box.run("ask --continue --log " + room.id()).code()).isNotEqualTo(1);
            case TOOL -> ask(room, room.log().state().goal().statement());
            case PAGE -> post(pageOf(room) + "/continue");
        }
        awaitEnd(room);
    }

    /** Puts a follow-up, and returns once its run has ended. */
    public void followUp(Entrance entrance, Room room, String words) {
        switch (entrance) {
            case COMMAND -> box.run("ask --continue --log " + room.id(), words).ok();
            case TOOL -> ask(room, words);
            case PAGE -> post(pageOf(room) + "/commands", "kind", "say", "body", words);
        }
        awaitEnd(room);
    }

    private void ask(Room room, String words) {
        call("ask", "{'room_id':'" + room.id() + "','question':'" + words + "'}");
    }

    private void awaitEnd(Room room) {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(20))
                .until(() -> !room.log().hasDispatcher()
                        && box.workspace().convened().all().stream().noneMatch(ConvenedRoom::isRunning));
    }

    @Override
    public void close() {
        servers.close();
    }
}
