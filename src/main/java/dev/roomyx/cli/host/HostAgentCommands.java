package dev.roomyx.cli.host;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.client.HostClient;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.process.StopSignal;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The commands that watch and steer one agent of the running host. */
public final class HostAgentCommands {
    private static final String AGENT = "A dispatcher's id, or the name of an agent under one.";
    private static final long DEFAULT_ENTRIES = 30;
    private static final long MAX_ENTRIES = 2_000;
    private static final long FOLLOW_MILLIS = 300;

    private final CommandEnvironment environment;

    HostAgentCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"host", "last"},
            description = "Show what an agent was told, said and ran.",
            help = "The error output of its program is in logs/agents, in the host's folder.")
    void last(
            @Argument(index = 0, description = AGENT) String agent,
            @Option(description = "Go on printing, until interrupted.") boolean follow,
            @Option(description = "How many entries to start with, from 1 to 2000. Default: 30.") @Nullable Long limit,
            @Option(description = "Print a JSON object on each line.") boolean json,
            HostFlag flag) {
        if (limit != null && (limit < 1 || limit > MAX_ENTRIES)) {
            throw new RoomyxException("--limit must be from 1 to " + MAX_ENTRIES + ".");
        }
        HostClient host = flag.client(environment);
        long lastId = printEntries(host, agent, 0, Objects.requireNonNullElse(limit, DEFAULT_ENTRIES), json);
        if (lastId == 0) {
            environment.note(SafeText.line(agent) + " has done nothing yet.");
        }
        if (follow) {
            try (StopSignal stop = new StopSignal()) {
                while (!environment.out().checkError() && !stop.await(Duration.ofMillis(FOLLOW_MILLIS))) {
                    lastId = printEntries(host, agent, lastId, MAX_ENTRIES, json);
                }
            }
        }
    }

    /** Prints the latest entries after the one with this id, and returns the id of the last one. */
    private long printEntries(HostClient host, String agent, long afterId, long limit, boolean json) {
        JsonObject arguments =
                new JsonObject().put("agent", agent).put("after", afterId).put("limit", limit);
        long lastId = afterId;
        for (JsonObject entry : host.call("activity", arguments).items("entries", JsonObject.class)) {
            environment.print(json ? SafeText.json(entry.toString()) : describe(entry));
            lastId = entry.integer("id", 0);
        }
        return lastId;
    }

    /** The lines after an entry's first are indented, so that no text of an agent's can pass for another entry. */
    private static String describe(JsonObject entry) {
        String text = entry.string("text");
        String detail = entry.string("detail");
        String body = switch (entry.string("kind")) {
            case "input" -> "told  [" + detail + "] " + text;
            case "message" -> "said  " + text;
            case "tool" -> "calls " + text + (detail.isEmpty() ? "" : ": " + detail);
            default -> "note  " + text;
        };
        String time = entry.string("at").substring(0, "2026-01-02T03:04:05".length()) + "Z";
        return time + " " + SafeText.block(body).strip().replace("\n", "\n    ");
    }

    @Command(
            name = {"host", "interrupt"},
            description = "Stop what an agent is doing.",
            help = "The message that it was working on is not delivered again.")
    void interrupt(@Argument(index = 0, description = AGENT) String agent, HostFlag flag) {
        boolean interrupted = flag.client(environment)
                .call("interrupt", new JsonObject().put("agent", agent))
                .isTrue("interrupted");
        environment.print(interrupted ? "Interrupted " + agent + "." : agent + " had no turn to interrupt.");
    }

    @Command(
            name = {"host", "reset"},
            description = "Interrupt an agent, and clear its conversation.")
    void reset(@Argument(index = 0, description = AGENT) String agent, HostFlag flag) {
        flag.client(environment).call("reset", new JsonObject().put("agent", agent));
        environment.print("Reset " + agent + ". Its next input starts a new conversation.");
    }
}
