package dev.roomyx.host;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.CommitAccess;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.config.CurrentConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.host.config.RoleSkills;
import dev.roomyx.host.store.HostLog;
import dev.roomyx.host.supervision.AgentLauncher;
import dev.roomyx.host.teammate.WorktreeQueries;
import dev.roomyx.json.Json;
import dev.roomyx.mcp.ServerPorts;
import dev.roomyx.text.Resources;
import dev.roomyx.text.Xml;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Gives each role its instructions, skills and MCP servers, and starts its runtime. */
@Component
final class RoleAgentLauncher implements AgentLauncher {
    private final CurrentConfig config;
    private final Surroundings surroundings;
    private final AgentRepository agents;
    private final AgentTokens tokens;
    private final ServerPorts ports;
    private final WorktreeQueries worktrees;
    private final HostLog log;
    private final Path dispatcherSkills;
    private final Path leaderSkills;

    RoleAgentLauncher(
            CurrentConfig config,
            HostRoot root,
            Surroundings surroundings,
            AgentRepository agents,
            AgentTokens tokens,
            ServerPorts ports,
            WorktreeQueries worktrees,
            HostLog log) {
        this.config = config;
        this.surroundings = surroundings;
        this.agents = agents;
        this.tokens = tokens;
        this.ports = ports;
        this.worktrees = worktrees;
        this.log = log;
        this.dispatcherSkills = RoleSkills.installForDispatchers(root);
        this.leaderSkills = RoleSkills.installForLeaders(root);
    }

    @Override
    public Conversation launch(HostedAgent agent, Consumer<AgentEvent> listener) {
        Surroundings logged = new Surroundings(
                surroundings.environment(), surroundings.started(), log.ofAgent(agent.dispatcher(), agent.name()));
        AgentRuntime runtime = config.get().agent(agent.runtime()).runtime(logged);
        Set<AgentRuntime.Capability> capabilities = runtime.capabilities();
        Briefing briefing = Briefing.of(instructions(agent), Path.of(agent.directory()), Briefing.Access.WORK);
        if (capabilities.contains(AgentRuntime.Capability.MCP)) {
            briefing = briefing.equippedWith(mcpServers(agent), skills(agent));
        }
        if (asksApproval(agent)) {
            briefing = briefing.askingPermission();
        }
        CommitAccess repository = worktrees.commitAccess(holderOfDirectory(agent));
        if (repository != null) {
            briefing = briefing.committingWith(repository);
        }
        if (agent.replySchema() != null) {
            briefing = briefing.replyingIn(Json.parseObject(agent.replySchema()));
        }
        // A workflow agent has only one turn, so its conversation is not stored.
        if (capabilities.contains(AgentRuntime.Capability.RESUME) && agent.role() != AgentRole.WORKFLOW) {
            briefing = briefing.resuming(agent.conversation());
        }
        return runtime.open(briefing, listener);
    }

    private boolean asksApproval(HostedAgent agent) {
        return config.get().dispatcher(agent.dispatcher()).asksApproval();
    }

    /** The agent's owner if the agent works in that one's directory, as the members of a team do. Otherwise it is the agent. */
    private HostedAgent holderOfDirectory(HostedAgent agent) {
        if (agent.ownerId() == null) {
            return agent;
        }
        HostedAgent owner = agents.get(agent.ownerId());
        return owner.directory().equals(agent.directory()) ? owner : agent;
    }

    private String instructions(HostedAgent agent) {
        String owner =
                agent.ownerId() == null ? "" : agents.get(agent.ownerId()).name();
        String forRole = Resources.text("host/roles/" + agent.role().word() + ".md")
                .replace("{name}", agent.name())
                .replace("{owner}", owner);
        String text = forRole + "\n" + Resources.text("host/roles/everyone.md") + "\n"
                + Resources.text(
                        asksApproval(agent) ? "host/roles/approvals-ask.md" : "host/roles/approvals-decline.md");
        if (agent.identity().isBlank()) {
            return text;
        }
        return text + "\n" + Xml.element("identity", Xml.escape(agent.identity()));
    }

    private List<Briefing.McpServer> mcpServers(HostedAgent agent) {
        String token = tokens.tokenOf(agent);
        return RoleTools.serversOf(agent.role()).stream()
                .map(name -> new Briefing.McpServer(name, URI.create(ports.mcpUrl() + "/" + name), token))
                .toList();
    }

    private List<Path> skills(HostedAgent agent) {
        return switch (agent.role()) {
            case DISPATCHER -> {
                List<Path> roots = new ArrayList<>(List.of(dispatcherSkills));
                roots.addAll(config.get().dispatcher(agent.dispatcher()).skillRoots());
                yield roots;
            }
            case LEADER -> List.of(leaderSkills);
            case MEMBER, WORKFLOW -> List.of();
        };
    }

    @Override
    public Duration silenceLimit(HostedAgent agent) {
        return config.get().agent(agent.runtime()).turnTimeout();
    }
}
