package dev.roomyx.cli.host;

import dev.roomyx.json.JsonObject;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The {@code host usage} command. */
public final class HostUsageCommand {
    private static final long DEFAULT_DAYS = 30;
    private static final Listing USAGE = new Listing(
            List.of("DAY", "DISPATCHER", "AGENT", "TURNS", "INPUT_TOKENS", "OUTPUT_TOKENS", "COST"),
            "No agent has used any tokens.",
            HostUsageCommand::row);

    private final CommandEnvironment environment;

    HostUsageCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"host", "usage"},
            description = "Show tokens and cost, by agent and day.",
            help = "A cost is shown if the agent reports one, or has a price in the config.")
    void usage(
            @Option(description = "How many days, today among them. Default: 30.") @Nullable Long days,
            @Option(description = "Print JSON.") boolean json,
            HostFlag flag) {
        JsonObject arguments = new JsonObject().put("days", Objects.requireNonNullElse(days, DEFAULT_DAYS));
        USAGE.print(
                environment, flag.client(environment).call("usage", arguments).items("usage", JsonObject.class), json);
    }

    private static List<String> row(JsonObject usage) {
        Double cost = usage.optionalNumber("cost_usd");
        return List.of(
                usage.string("day"),
                usage.string("dispatcher"),
                usage.string("agent"),
                Long.toString(usage.integer("turns", 0)),
                Long.toString(usage.integer("input_tokens", 0)),
                Long.toString(usage.integer("output_tokens", 0)),
                cost == null ? "unknown" : String.format(Locale.ROOT, "$%.4f", cost));
    }
}
