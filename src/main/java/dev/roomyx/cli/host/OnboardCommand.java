package dev.roomyx.cli.host;

import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.host.setup.ApprovalMode;
import dev.roomyx.host.setup.HostConfigDraft;
import dev.roomyx.host.setup.OnboardingWizard;
import dev.roomyx.host.setup.Prompter;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Keyword;
import dev.roomyx.text.Utf8;
import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The {@code host onboard} command, which writes the host's config from flags and from answers to questions. */
public final class OnboardCommand {
    /** The flags that answer questions in advance. */
    record Answers(
            @Option(description = "The name of the dispatcher, which is the agent that you write to. Default: desk.")
            @Nullable
            String dispatcherId,

            @Option(description = "The folder that it works in. Default: one of its name in your home.") @Nullable
            Path dispatcherCwd,

            @Option(description = "What happens to an agent's permission requests: ask or decline. Default: ask.")
            @Nullable
            String approvals,

            @Option(
                    description =
                            "An agent, as id=<provider>, such as main=builtin:codex. Repeatable. The dispatcher runs on the first.")
            List<String> agent,

            @Option(description = "id=<JSON>, or id=@<file>: that agent's config. Repeatable.")
            List<String> agentConfigJson,

            @Option(
                    description =
                            "A chat service, as id=<provider>, such as chat=builtin:telegram. Repeatable. Default: only `host chat` and `host send`.")
            List<String> channel,

            @Option(description = "id=<JSON>, or id=@<file>: that channel's config. Repeatable.")
            List<String> channelConfigJson) {}

    private final CommandEnvironment environment;

    OnboardCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"host", "onboard"},
            description = "Set the host up, by writing its config.",
            help =
                    "On a terminal it asks for what the flags leave open. Elsewhere it takes the defaults, and prints them.")
    @CommandHelp(
            examples = {"roomyx host onboard", "roomyx host onboard --yes --agent main=builtin:claude-code"},
            commonFlags = {"--agent", "--channel", "--yes", "--service", "--force"})
    void onboard(
            Answers answers,
            @Option(description = "Ask nothing, and take the defaults.") boolean yes,
            @Option(description = "Replace an existing config, after a backup.") boolean force,
            @Option(description = "Also start the host now and at each login.") boolean service,
            HostFlag flag) {
        boolean install;
        HostConfigDraft draft;
        if (environment.terminal() && !yes) {
            try (TerminalPrompter prompter = new TerminalPrompter()) {
                draft = write(answers, prompter, force, flag.root(environment));
                install = service || prompter.confirm("Start the host now, and at each login, as a service?");
            }
        } else {
            draft = write(answers, new DefaultAnswers(environment), force, flag.root(environment));
            install = service;
        }
        if (install) {
            new HostServiceCommands(environment).install(false, flag);
        } else {
            environment.print(
                    "Run `roomyx host doctor` to check it, and `roomyx host serve` to start it. `roomyx host service install` starts it at each login.");
        }
        OnboardingWizard.stepsToFirstReply(draft).forEach(environment::print);
    }

    private HostConfigDraft write(Answers answers, Prompter prompter, boolean force, HostRoot root) {
        List<HostConfigDraft.Entry> agents = entries("--agent", answers.agent(), answers.agentConfigJson());
        List<HostConfigDraft.Entry> channels = entries("--channel", answers.channel(), answers.channelConfigJson());
        String word = answers.approvals();
        ApprovalMode approvals = word == null ? null : Keyword.parse(ApprovalMode.values(), word, "--approvals");
        if (Files.exists(root.config())
                && !force
                && !prompter.confirm(root.config() + " exists. Replace it, after a backup?")) {
            throw new RoomyxException(root.config()
                    + " exists, and was left as it is. Edit it, or pass --force to replace it after a backup.");
        }
        HostConfigDraft draft = new OnboardingWizard(prompter, environment.machine())
                .complete(answers.dispatcherId(), answers.dispatcherCwd(), approvals, agents, channels);
        Path backup = draft.write(root, environment.machine(), environment.variables());
        environment.print("Wrote " + root.config() + (backup == null ? "" : " (backup: " + backup + ")"));
        environment.out().flush();
        return draft;
    }

    /** Joins the {@code id=provider} and {@code id=config} flags. No error repeats a value, which may hold a secret. */
    private List<HostConfigDraft.Entry> entries(String flag, List<String> providers, List<String> configs) {
        Map<String, String> providerById = byId(flag, providers);
        Map<String, String> configById = byId(flag + "-config-json", configs);
        if (!providerById.keySet().containsAll(configById.keySet())) {
            throw new RoomyxException(flag + "-config-json names an id that no " + flag + " has.");
        }
        List<HostConfigDraft.Entry> entries = new ArrayList<>();
        providerById.forEach((id, provider) -> {
            JsonObject config = readConfig(flag, id, configById.getOrDefault(id, "{}"));
            entries.add(new HostConfigDraft.Entry(id, provider, config));
        });
        return entries;
    }

    /** Reads JSON that is given in place, or as {@code @file}. */
    private JsonObject readConfig(String flag, String id, String value) {
        try {
            String json = value.startsWith("@") ? Utf8.read(environment.resolve(value.substring(1)), 1) : value;
            return Json.parseObject(json);
        } catch (InvalidJsonException e) {
            throw new RoomyxException(flag + "-config-json for " + id + " cannot be read: " + e.getMessage() + ".", e);
        }
    }

    private static Map<String, String> byId(String flag, List<String> pairs) {
        Map<String, String> byId = new LinkedHashMap<>();
        for (String pair : pairs) {
            String[] parts = pair.split("=", 2);
            String id = parts[0].strip();
            if (parts.length < 2 || parts[1].isBlank() || byId.containsKey(id)) {
                throw new RoomyxException(flag + " takes id=<value>, with each id once.");
            }
            byId.put(id, parts[1].strip());
        }
        return byId;
    }
}
