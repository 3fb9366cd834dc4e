package dev.roomyx.host;

import static dev.roomyx.host.ScriptedProvider.done;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.agent.TurnResult;
import dev.roomyx.host.config.HostTimeLimits;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Resources;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkflowTest extends HostFixture {
    private static final String META =
            "// mine\nexport const meta = { name: 'test', description: \"a } test\", phases: [{title: 'x'},] };\n";

    @BeforeEach
    void echo() {
        answer((life, input) -> {
            String prompt = input.replaceAll("<[^>]*>", "");
            return prompt.equals("hold") ? null : prompt.equals("fail") ? TurnResult.failed("no") : done(prompt);
        });
    }

    private String start(String body, JsonObject more) {
        return call("desk", "teammate.workflow_run", more.put("script", META + body))
                .string("run_id");
    }

    private static List<ScriptedProvider.Life> workers() {
        return livesOf("one");
    }

    private String completionOf(String body) {
        start(body, new JsonObject());
        return awaitInputs("desk", 1).get(0);
    }

    @Test
    void aScriptRunsAgentsAndReportsOnce() {
        String id = start("""
            phase('Ask');
            const schema = {type: 'object', properties: {n: {type: 'integer'}}, required: ['n']};
            const all = await parallel([() => agent(args.word), () => agent('fail'), () => { throw 1; }, () => agent('{"n":1}', {schema}), () => agent('{"n":"x"}', {schema})]);
            const piped = await pipeline(['a', 'fail', 'c'], (item) => agent(item), (previous, item, index) => previous + item + index);
            log('nearly');
            return {all, piped};
            """, new JsonObject().put("args", new JsonObject().put("word", "é😀")));
        assertThat(awaitInputs("desk", 1).get(0))
                .contains(
                        "kind=\"workflow\" from=\"" + id + "\" status=\"completed\"",
                        "{\"all\":[\"é😀\",null,null,{\"n\":1},null],\"piped\":[\"aa0\",null,\"cc2\"]}");
        assertThat(workers())
                .hasSize(7)
                .allMatch(life -> life.closed && life.briefing.mcpServers().isEmpty());
        eventually(() -> assertThat(call("desk", "teammate.workflow_status", "{'run_id':'%s'}", id)
                        .toString())
                .contains("\"agents\":7", "phase: Ask", "log: nearly"));
        assertThat(call("other", "teammate.workflow_list", "{}").toString()).doesNotContain(id);
    }

    @Test
    void anAgentWorksInItsOwnersDirectoryOrInTheOneThatItIsGiven() throws IOException {
        box.write("module/a.txt", "a");

        String completion = completionOf(
                "await agent('a'); await agent('b', {directory: 'module'}); await agent('c', {directory: 'gone'});");

        assertThat(workers())
                .map(life -> life.briefing.directory())
                .containsExactly(box.dir, box.dir.resolve("module"));
        assertThat(completion).contains("status=\"failed\"", "does not exist", "gone");
    }

    @Test
    void theSkillsExampleRunsFromAFile() throws IOException {
        answer((life, input) -> done(input.contains("List the faults") ? "{\"faults\":[\"typo\"]}" : "confirmed"));
        box.write(
                "review.js",
                "\uFEFF"
                        + Resources.text("host/skills/workflow-scripting.md")
                                .split("```(js)?")[1]
                                .replace("\n", "\r\n"));
        call("desk", "teammate.workflow_run", "{'scriptPath':'review.js','args':{'files':['a','b']}}");
        assertThat(awaitInputs("desk", 1).get(0)).contains("[\"confirmed\",\"confirmed\"]");
    }

    @Test
    void concurrencyIsBoundedAndStoppingClosesTheAgents() {
        String id = start(
                "await parallel([1, 2, 3, 4].map(() => () => agent('hold')))",
                new JsonObject().put("max_concurrency", 2));
        eventually(() -> assertThat(workers()).hasSize(2));
        assertThat(call("desk", "teammate.workflow_stop", "{'run_id':'%s'}", id).string("status"))
                .isEqualTo("stopped");
        assertThat(workers()).hasSize(2).allMatch(life -> life.closed);
        assertThat(awaitInputs("desk", 1).get(0)).contains("status=\"stopped\"");
    }

    @Test
    void aRunThatACrashLeftIsMarkedStoppedAndItsOwnerTold() {
        String id = start("await agent('hold')", new JsonObject());
        host.close();
        try (HostDatabase store = new HostDatabase(root.directory().resolve("state/host.db"))) {
            store.update("update workflow_runs set state = 'running'");
            store.update("delete from inbox");
        }
        restart();
        eventually(() -> assertThat(inputsOf("desk"))
                .anyMatch(input ->
                        input.contains(id + "\" status=\"stopped\"") && input.contains("restarted while it ran")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        const a = []; while (true) a.push(new Array(1e6).fill(1))  | out of memory
        const f = () => f() + 1; f()                               | recursed too deeply
        await import('fs')                                         | could not load module
        require('fs')                                              | require is not defined (line 3)
        Java.type('java.io.File')                                  | Java is not defined
        java_invoke('host', 'exchange', '[]')                      | java_invoke is not defined
        Date.now()                                                 | Date is not defined
        setTimeout(() => {}, 1)                                    | setTimeout is not defined
        Math.random()                                              | no randomness
        await new Promise(() => {})                                | can never happen
        await parallel(new Array(4097))                            | at most 4096
        for (let i = 0; i < 1001; i++) agent('x'); await agent('y') | limit of 1000 agents
        await agent('x', {agentType: 'nope'})                      | Unknown agent runtime
        """)
    void aScriptThatMisbehavesFailsByItself(String body, String reason) {
        assertThat(completionOf(body)).contains("status=\"failed\"", reason);
        box.run("host send desk alive").ok();
        awaitInputs("desk", 2);
    }

    @Test
    void anEndlessLoopFailsByItself() {
        restartWith(new HostTimeLimits(Duration.ofSeconds(2), HostTimeLimits.DEFAULTS.interruptGrace()));
        aScriptThatMisbehavesFailsByItself("while (true) await null", "endless loop");
    }

    @Test
    void aScriptThatCannotStartIsRefusedAtOnce() {
        Map.of(
                        "return 1",
                        "must open with a literal",
                        "export const meta = {name: x, description: ''}",
                        "must open with a literal",
                        META + "\nlet a = ;",
                        "SyntaxError: unexpected token in expression: ';' (line 4)",
                        META + " ".repeat(1 << 20),
                        "limit of 1 MiB")
                .forEach((script, reason) -> assertThatThrownBy(
                                () -> call("desk", "teammate.workflow_run", new JsonObject().put("script", script)))
                        .hasMessageContaining(reason));
        assertThat(call("desk", "teammate.workflow_list", "{}").items("runs", JsonObject.class))
                .isEmpty();
    }

    @Test
    void argsReachTheScriptWithTheirNullsAndNesting() {
        String args = "{\"list\":[{\"none\":null},null,1.5],\"flag\":true}";
        answer((life, input) -> done("ok"));

        start("return args", new JsonObject().put("args", Json.parseObject(args)));

        assertThat(awaitInputs("desk", 1).get(0)).contains(args);
    }
}
