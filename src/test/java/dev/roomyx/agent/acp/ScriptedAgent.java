package dev.roomyx.agent.acp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.agent.Program;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.process.DaemonThreads;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/**
 * An ACP agent that the test plays. Its program is a shell script that joins its input and output to two named pipes. It
 * can be started once. JSON is written with single quotes.
 */
final class ScriptedAgent {
    static final String SESSION = "s1";

    /** Everything that roomyx has sent. */
    final List<JsonObject> received = new CopyOnWriteArrayList<>();

    final Path program;
    private final Path folder;
    private final Map<String, Consumer<JsonObject>> handlers = new ConcurrentHashMap<>();
    private final BlockingQueue<JsonObject> unhandled = new LinkedBlockingQueue<>();
    private volatile PrintStream output;

    /** Makes a program of this name, which answers the handshake by itself. */
    ScriptedAgent(Path folder, String name) throws IOException {
        this.folder = Files.createDirectories(folder);
        new Program(Path.of("mkfifo"), System.getenv()).run(folder + "/in", folder + "/out");
        program = Files.writeString(folder.resolve(name), """
            #!/bin/sh
            cd '%s'
            printf '%%s\\n' "$@" > arguments
            env > environment
            cat out &
            exec cat > in
            """.formatted(folder));
        program.toFile().setExecutable(true);
        answer(
                "initialize",
                "{'protocolVersion':1,'agentCapabilities':{'loadSession':true,'mcpCapabilities':{'http':true},'sessionCapabilities':{'list':{}}}}");
        answer(
                "session/new",
                "{'sessionId':'s1','configOptions':[{'id':'m','category':'model','currentValue':'a/b'}]}");
        answer("session/set_mode", "{}");
        answer("session/set_config_option", "{}");
        DaemonThreads.start("scripted-agent", this::serve);
    }

    private void serve() {
        try (BufferedReader input = Files.newBufferedReader(folder.resolve("in"));
                PrintStream out = new PrintStream(new FileOutputStream(folder + "/out"), true, UTF_8)) {
            output = out;
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                JsonObject message = Json.parseObject(line);
                received.add(message);
                handlers.getOrDefault(message.text("method"), unhandled::add).accept(message);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonObject json(String text) {
        return Json.parseObject(text.replace('\'', '"'));
    }

    /** Returns the lines of {@code arguments} or {@code environment}, with which the program was started. */
    List<String> started(String what) throws IOException {
        return Files.readAllLines(folder.resolve(what));
    }

    void on(String method, Consumer<JsonObject> handler) {
        handlers.put(method, handler);
    }

    void answer(String method, String result) {
        on(method, request -> respond(request, result));
    }

    /** Waits for the next message that has no handler. */
    JsonObject next() throws InterruptedException {
        return unhandled.take();
    }

    void respond(JsonObject request, String result) {
        output.println(new JsonObject().put("id", request.get("id")).put("result", json(result)));
    }

    void fail(JsonObject request, int code, String message) {
        JsonObject error = new JsonObject().put("code", code).put("message", message);
        output.println(new JsonObject().put("id", request.get("id")).put("error", error));
    }

    void update(String update) {
        send("{'method':'session/update','params':{'sessionId':'s1','update':" + update + "}}");
    }

    void say(String chunk) {
        update("{'sessionUpdate':'agent_message_chunk','content':{'type':'text','text':'" + chunk + "'}}");
    }

    /** Says this, and ends the prompt. */
    void finish(JsonObject prompt, String chunk) {
        say(chunk);
        respond(prompt, "{'stopReason':'end_turn'}");
    }

    /** Asks for permission, and returns the option that was selected, or "cancelled". */
    String ask(String toolCall) throws InterruptedException {
        send("{'id':'ask','method':'session/request_permission','params':{'sessionId':'s1','toolCall':" + toolCall
                + ",'options':[{'optionId':'always','kind':'allow_always'},{'optionId':'never','kind':'reject_always'},"
                + "{'optionId':'yes','kind':'allow_once'},{'optionId':'no','kind':'reject_once'}]}}");
        JsonObject outcome = next().object("result").object("outcome");
        return outcome.has("optionId") ? outcome.string("optionId") : outcome.string("outcome");
    }

    void send(String message) {
        output.println(json(message));
    }

    void closeOutput() {
        output.close();
    }
}
