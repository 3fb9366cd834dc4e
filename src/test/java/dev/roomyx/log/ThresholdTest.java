package dev.roomyx.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.mcp.client.McpClient;
import dev.roomyx.room.RoomServer;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No entrance lets a mistyped mark change a room's scale. */
@Timeout(120)
class ThresholdTest {
    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        --pass 850           | pass mark 850 is off the scale of 0 to 100
        --pass 100.5         | off the scale
        --pass=-1            | off the scale
        --pass 850 --max 500 | off the scale of 0 to 500
        --fail 85            | from 0 to the pass mark
        --fail=-1            | from 0 to the pass mark
        --max 10             | off the scale of 0 to 10
        --pass NaN           | must be a number
        """)
    void everyCommandRefusesAMarkThatDoesNotFit(String flags, String reason) throws IOException {
        String before = box.read("r.jsonl");

        for (String command : List.of(
                "room edit r.jsonl",
                "room steer r.jsonl goal_edit up",
                "room new new.jsonl --goal g",
                "ask g --log new.jsonl --agent outside",
                "run new.jsonl --goal g --agent outside")) {
            box.run(command + " " + flags).refused(reason);
        }

        assertThat(box.read("r.jsonl")).isEqualTo(before);
        assertThat(box.dir.resolve("new.jsonl")).doesNotExist();
        assertThat(box.run("room commands r.jsonl").jsonList()).isEmpty();
    }

    @Test
    void aToolRefusesIt() {
        try (RoomServer server = box.serve();
                McpClient client = new McpClient(server.url(), null)) {
            JsonObject arguments = Json.parseObject("""
                    {"kind": "goal_edit", "body": "up", "goal": {"threshold": {"pass_at_or_above": 850}}}""");
            assertThatThrownBy(() -> client.call("room.post_owner_command", arguments, Duration.ofSeconds(30)))
                    .hasMessageContaining("off the scale");
        }
    }

    @ParameterizedTest
    @CsvSource({"60,850,", "90,80,", "NaN,80,", "60,NaN,", "60,80,Infinity", "-1,80,"})
    void theLibraryRefusesSuchAGoalAndSuchAChange(double fail, double pass, Double max) {
        Goal goal = new Goal(2, "g", "", new Threshold(fail, pass, max), null, null, null);
        Draft edit = Draft.of(Roster.OWNER, "up").kind(Kind.GOAL_EDIT).change(new Change.NewGoal(goal));

        assertThatThrownBy(() -> box.workspace().logs().create(box.dir.resolve("new.jsonl"), goal, List.of()))
                .hasMessageContaining("mark");
        try (LogWriter writer = box.workspace().guard().lock(box.room(), null)) {
            assertThatThrownBy(() -> writer.append(List.of(edit))).hasMessageContaining("mark");
        }
    }

    @Test
    void aNewTopChangesTheScale() {
        box.run("room edit r.jsonl --pass 850 --max 1000").ok();
        box.run("room edit r.jsonl --pass 900").ok();

        assertThat(box.run("room verdict r.jsonl").ok()).contains("Pass at 900", "0 to 1000");
    }

    @Test
    void aLogWithAnOpenScaleKeepsItUntilATopIsSet() throws IOException {
        box.appendRaw("""
                {"type":"message","seq":1,"from":"owner","kind":"goal_edit","body":"up","change":{"type":"goal_contract",\
                "goal_contract":{"version":2,"goal_statement":"g","criteria":"","threshold":{"fail_below":60,"pass_at_or_above":850}}}}
                """);
        assertThat(box.run("room verdict r.jsonl").ok()).contains("Pass at 850", "0 upward");

        box.run("room edit r.jsonl --goal other --pass 700").ok();
        box.run("room edit r.jsonl --pass 85").refused("from 0 upward to 0 to 100");
        box.run("room edit r.jsonl --pass 85 --max 100").ok();
    }
}
