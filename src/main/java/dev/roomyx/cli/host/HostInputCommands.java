package dev.roomyx.cli.host;

import dev.roomyx.cli.binding.ParameterSpec;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The {@code host inputs} commands, for the inputs that agents have not finished. */
public final class HostInputCommands {
    private static final String INPUT = "The input's id, from `roomyx host inputs`.";
    private static final Listing INPUTS = new Listing(
            List.of("ID", "AGENT", "SOURCE", "STATE", "TRIES", "TEXT", "ERROR"),
            "No input is pending or parked.",
            input -> List.of(
                    Long.toString(input.integer("id", 0)),
                    input.string("agent"),
                    input.string("source"),
                    input.string("state"),
                    Long.toString(input.integer("deliveries", 0)),
                    SafeText.excerpt(input.string("text"), 50),
                    input.string("error")));

    private final CommandEnvironment environment;

    HostInputCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"host", "inputs", "list"},
            description = "List the inputs: messages that wait for an agent.",
            help = "One that has failed for good is parked, until you retry or drop it.")
    void list(
            @Argument(index = 0, defaultValue = ParameterSpec.OPTIONAL, description = HostCommands.ONE_DISPATCHER)
                    @Nullable
                    String dispatcher,
            @Option(description = "Print JSON.") boolean json,
            HostFlag flag) {
        JsonObject found = flag.client(environment).call("inputs", new JsonObject().put("dispatcher", dispatcher));
        INPUTS.print(environment, found.items("inputs", JsonObject.class), json);
    }

    @Command(
            name = {"host", "inputs"},
            description = "The same as `host inputs list`.")
    void listByDefault(
            @Argument(index = 0, defaultValue = ParameterSpec.OPTIONAL, description = HostCommands.ONE_DISPATCHER)
                    @Nullable
                    String dispatcher,
            @Option(description = "Print JSON.") boolean json,
            HostFlag flag) {
        list(dispatcher, json, flag);
    }

    @Command(
            name = {"host", "inputs", "drop"},
            description = "Cancel an input. Whoever waits for it is told.")
    void drop(@Argument(index = 0, description = INPUT) Long id, HostFlag flag) {
        JsonObject input = flag.client(environment).call("drop_input", new JsonObject().put("id", id));
        environment.print("Dropped input " + id + ".");
        if (input.string("state").equals("pending") && input.integer("deliveries", 0) > 0) {
            environment.note("Note: " + input.string("agent")
                    + " has had it already. If a turn runs on it, `roomyx host interrupt " + input.string("agent")
                    + "` ends that.");
        }
    }

    @Command(
            name = {"host", "inputs", "retry"},
            description = "Try an input again now.",
            help = "It may be parked after a failure, or waiting for a usage limit to lift.")
    void retry(@Argument(index = 0, description = INPUT) Long id, HostFlag flag) {
        flag.client(environment).call("retry_input", new JsonObject().put("id", id));
        environment.print("Input " + id + " is tried again.");
    }
}
