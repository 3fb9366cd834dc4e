package dev.roomyx.host.setup;

import dev.roomyx.channel.feishu.FeishuProvider;
import dev.roomyx.install.Machine;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.process.ProgramFinder;
import dev.roomyx.text.Keyword;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Completes a {@link HostConfigDraft} from what the flags gave, by asking for the rest. */
public record OnboardingWizard(Prompter prompter, Machine machine) {
    /**
     * A provider's setting for what an agent may do without asking, with its values and their meanings. The first is
     * the default.
     */
    private record PermissionChoice(String key, List<Map.Entry<String, String>> values) {}

    private static final Map<String, PermissionChoice> PERMISSION_CHOICES = Map.of(
            "builtin:claude-code",
                    new PermissionChoice(
                            "permission_mode",
                            List.of(
                                    Map.entry("default", "read, and do what your Claude Code settings allow"),
                                    Map.entry("acceptEdits", "also edit files in its folder"),
                                    Map.entry("bypassPermissions", "anything that you can do on this machine"))),
            "builtin:codex",
                    new PermissionChoice(
                            "sandbox_mode",
                            List.of(
                                    Map.entry("workspace-write", "read, and write in its folder, with no network"),
                                    Map.entry("read-only", "only read"),
                                    Map.entry("danger-full-access", "anything that you can do on this machine"))));

    /**
     * Asks for each part that is {@code null} or empty, and for missing settings, which it adds to the given entries.
     */
    public HostConfigDraft complete(
            @Nullable String givenId,
            @Nullable Path givenCwd,
            @Nullable ApprovalMode givenApprovals,
            List<HostConfigDraft.Entry> agents,
            List<HostConfigDraft.Entry> channels) {
        String id = givenId != null ? givenId : prompter.ask("The dispatcher's name", "desk");
        Path cwd = givenCwd != null ? givenCwd : askForFolder(id);
        List<HostConfigDraft.Entry> allAgents = agents.isEmpty() ? List.of(askForAgent()) : agents;
        ApprovalMode approvals = givenApprovals != null ? givenApprovals : askForApprovals();
        allAgents.forEach(agent -> askForPermissions(agent, approvals));
        List<HostConfigDraft.Entry> allChannels = channels.isEmpty() ? askForChannels() : channels;
        allChannels.stream()
                .filter(channel -> channel.provider().equals(FeishuProvider.ID))
                .forEach(channel -> askForAppCredentials(channel.config()));
        return new HostConfigDraft(id, cwd, approvals, allAgents, allChannels);
    }

    private Path askForFolder(String id) {
        String answer = prompter.ask("The folder that it works in", "~/" + id);
        if (answer.equals("~") || answer.startsWith("~/")) {
            answer = machine.home() + answer.substring(1);
        }
        return machine.workingDirectory().resolve(answer).normalize();
    }

    private HostConfigDraft.Entry askForAgent() {
        List<Map.Entry<String, String>> choices = new ArrayList<>();
        choices.add(Map.entry("claude-code", availability("claude")));
        choices.add(Map.entry("codex", availability("codex")));
        // "installed" sorts first, so the default is an agent that is there.
        choices.sort(Map.Entry.comparingByValue());
        return new HostConfigDraft.Entry("main", prompter.choose("Which agent is it?", choices), new JsonObject());
    }

    private String availability(String program) {
        return ProgramFinder.onPath(program, machine.path()) != null ? "installed" : "not on PATH";
    }

    private ApprovalMode askForApprovals() {
        String choice = prompter.choose(
                "What happens when an agent needs a permission (approvals)?",
                List.of(
                        Map.entry(ApprovalMode.ASK.word(), "it waits for you to approve or deny the request"),
                        Map.entry(ApprovalMode.DECLINE.word(), "the request is declined at once")));
        return Keyword.parse(ApprovalMode.values(), choice, "answer");
    }

    private void askForPermissions(HostConfigDraft.Entry agent, ApprovalMode approvals) {
        PermissionChoice choice = PERMISSION_CHOICES.get(agent.provider());
        if (choice == null || agent.config().has(choice.key())) {
            return;
        }
        String question = "What may the agent " + agent.id() + " do unprompted (" + choice.key() + ")?";
        if (approvals == ApprovalMode.DECLINE) {
            question = "Nobody answers permission prompts. " + question;
        }
        agent.config().put(choice.key(), prompter.choose(question, choice.values()));
    }

    private List<HostConfigDraft.Entry> askForChannels() {
        String choice = prompter.choose(
                "How do people reach it?",
                List.of(
                        Map.entry("local", "from this machine's terminal"),
                        Map.entry("feishu", "also through a Feishu app"),
                        Map.entry("lark", "also through a Lark app")));
        HostConfigDraft.Entry local = new HostConfigDraft.Entry("local", "local", new JsonObject());
        if (choice.equals("local")) {
            return List.of(local);
        }
        JsonObject config = new JsonObject().put("domain", choice);
        return List.of(local, new HostConfigDraft.Entry(choice, FeishuProvider.ID, config));
    }

    private void askForAppCredentials(JsonObject config) {
        if (!config.has("app_id")) {
            config.put("app_id", prompter.ask("The app's id (app_id)", ""));
        }
        if (!config.has("app_secret")) {
            config.put("app_secret", prompter.askSecret("The app's secret (app_secret)"));
        }
    }
}
