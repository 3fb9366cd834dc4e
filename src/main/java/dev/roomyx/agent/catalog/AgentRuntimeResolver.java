package dev.roomyx.agent.catalog;

import static java.util.Objects.requireNonNull;

import dev.roomyx.agent.AgentProvider;
import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.acp.AcpPreset;
import dev.roomyx.agent.openai.ModelService;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.process.PluginLoader;
import dev.roomyx.platform.process.ProgramFinder;
import dev.roomyx.registry.ProjectLayout;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the runtime that a ref names. A ref is an agent CLI with an optional model, as in {@code codex[:model]}, a server or a
 * service with a model, as in {@code ollama:<model>}, or a configured agent's id.
 */
public final class AgentRuntimeResolver {
    /** Stands in place of an agent's ref, for a seat that is left to someone outside the run. */
    public static final String OUTSIDE = "outside";

    /** The environment variable that names the host's folder, which holds the plugins. */
    public static final String HOST_ROOT_VARIABLE = "ROOMYX_HOST_ROOT";

    /** The environment variable that names the host's config. */
    public static final String HOST_CONFIG_VARIABLE = "ROOMYX_HOST_CONFIG";

    private static final String BUILT_IN = "builtin:";
    private static final List<String> MODEL_SERVERS = List.of("ollama", "openai");

    /** The agent CLIs that have a runtime of their own, each as its ref and its program. */
    private static final List<Map.Entry<String, String>> OWN_CLIS =
            List.of(Map.entry("claude-code", "claude"), Map.entry("codex", "codex"));

    /** A model's name goes on a command line, where it must not pass for a flag, and is never a URL or the {@code <model>} of a list. */
    private static final Pattern NO_MODEL_NAME = Pattern.compile("^[-<]|://|\\p{Cntrl}");

    private final Path homeConfig;
    private final ConfiguredAgents configured;
    private final Surroundings surroundings;

    private AgentRuntimeResolver(Path homeConfig, ConfiguredAgents configured, Surroundings surroundings) {
        this.homeConfig = homeConfig;
        this.configured = configured;
        this.surroundings = surroundings;
    }

    /**
     * Returns a resolver that knows the built-in agents, the user's plugins, and {@code agents[]} of the home config and of the
     * host's. On the same id the home config wins, and either wins over a built-in ref. It reads no file yet.
     */
    public static AgentRuntimeResolver of(Path home, Surroundings surroundings) {
        ProjectLayout user = ProjectLayout.in(home);
        Path hostRoot =
                pathIn(surroundings, HOST_ROOT_VARIABLE, user.directory().resolve("host"));
        Path hostConfig = pathIn(surroundings, HOST_CONFIG_VARIABLE, hostRoot.resolve("config.json"));
        PluginLoader plugins = new PluginLoader(hostRoot.resolve("plugins"));
        return new AgentRuntimeResolver(
                user.config(), new ConfiguredAgents(List.of(user.config(), hostConfig), plugins), surroundings);
    }

    private static Path pathIn(Surroundings surroundings, String variable, Path fallback) {
        String named = surroundings.environment().getOrDefault(variable, "");
        try {
            return named.isEmpty() ? fallback : Path.of(named).toAbsolutePath().normalize();
        } catch (InvalidPathException e) {
            throw new RoomyxException(variable + " is not a usable path: " + e.getReason() + ".", e);
        }
    }

    /** The refs of the agents that speak ACP and are on the path. */
    List<String> acpAgentsOnPath() {
        return AcpPreset.all().stream()
                .filter(preset -> locate(preset.program()) != null)
                .map(AcpPreset::ref)
                .toList();
    }

    /** The refs of Claude Code and Codex, as far as they are on the path. */
    List<String> ownClisOnPath() {
        return OWN_CLIS.stream()
                .map(Map.Entry::getKey)
                .filter(ref -> programOfOwnCli(ref) != null)
                .toList();
    }

    /** Where Claude Code or Codex is, if the ref names one of them and it is on the path. */
    @Nullable
    Path programOfOwnCli(String ref) {
        return OWN_CLIS.stream()
                .filter(cli -> cli.getKey().equals(ref))
                .findFirst()
                .map(cli -> locate(cli.getValue()))
                .orElse(null);
    }

    private @Nullable Path locate(String program) {
        return ProgramFinder.onPath(program, environment().getOrDefault("PATH", ""));
    }

    Map<String, String> environment() {
        return surroundings.environment();
    }

    /** The refs of the agent CLIs, which need no model, whether they are installed or not. */
    static List<String> cliRefs() {
        return Stream.concat(
                        OWN_CLIS.stream().map(Map.Entry::getKey),
                        AcpPreset.all().stream().map(AcpPreset::ref))
                .toList();
    }

    /** The refs of the servers and services, which must be followed by a model. */
    static List<String> modelRefs() {
        return Stream.concat(MODEL_SERVERS.stream(), ModelService.all().stream().map(ModelService::ref))
                .toList();
    }

    /** Whether a ref names a built-in agent, with a model where that needs one. */
    static boolean isBuiltIn(String ref) {
        String[] parts = ref.split(":", 2);
        return cliRefs().contains(parts[0]) || (parts.length == 2 && modelRefs().contains(parts[0]));
    }

    /** The ids of the configured agents. */
    List<String> configuredIds() {
        return configured.ids();
    }

    /** Returns every ref as far as it is known without asking a server. One that needs a model ends with its colon. */
    public List<String> refsToType() {
        return Stream.of(
                        configuredIds().stream(),
                        cliRefs().stream(),
                        modelRefs().stream().map(ref -> ref + ":"))
                .flatMap(refs -> refs)
                .distinct()
                .toList();
    }

    /**
     * Returns the refs, with their models, of the agents to seat when the user has named none.
     *
     * @throws RoomyxException if none is ready, with the causes and ways to get one
     * @see AgentSurvey#chooseDefaults
     */
    public List<String> findAvailable() {
        return new AgentSurvey(this).chooseDefaults();
    }

    /** Makes the runtime, or says why the ref names none. */
    public PricedAgent find(String ref) {
        AgentRuntime defined = configured.runtimeOf(ref, surroundings);
        AgentRuntime runtime = defined != null
                ? defined
                : configured.withOptionsOf(ref, options -> builtIn(parseBuiltIn(ref), options));
        return new PricedAgent(runtime, configured.priceOf(ref));
    }

    /**
     * Checks that a ref names an agent, with a model where it needs one. The agent need not be installed or have its key.
     *
     * @throws RoomyxException if it does not
     */
    public void requireKnown(String ref) {
        if (!ref.equals(OUTSIDE) && !configured.ids().contains(ref)) {
            parseBuiltIn(ref);
        }
    }

    /** The two parts of a built-in ref. */
    private record BuiltInRef(String kind, @Nullable String model) {}

    private BuiltInRef parseBuiltIn(String ref) {
        String[] parts = ref.split(":", 2);
        String kind = parts[0];
        String model = parts.length == 2 && !parts[1].isBlank() ? parts[1] : null;
        if (!cliRefs().contains(kind) && !modelRefs().contains(kind)) {
            throw new RoomyxException("Unknown agent \"" + ref + "\". Use " + String.join(", ", cliRefs())
                    + ", each with an optional :<model>; " + String.join(", ", modelRefs())
                    + ", each with :<model>; or an id from agents[] in " + homeConfig + ".");
        }
        if (model != null && NO_MODEL_NAME.matcher(model).find()) {
            throw new RoomyxException("In the agent \"" + ref + "\", what follows the colon must be a model's name.");
        }
        if (model == null && modelRefs().contains(kind)) {
            ModelService service = ModelService.find(kind);
            String example = service != null ? service.exampleModel() : "qwen3";
            throw new RoomyxException("The agent " + kind + " needs a model, as in " + kind + ":" + example + ".");
        }
        return new BuiltInRef(kind, model);
    }

    private AgentRuntime builtIn(BuiltInRef ref, JsonObject options) {
        if (!options.keys().isEmpty() && cliRefs().contains(ref.kind())) {
            throw new InvalidJsonException(String.join(" and ", options.keys()) + " cannot be set for " + ref.kind()
                    + ", which has settings of its own");
        }
        String model = ref.model();
        ModelService service = ModelService.find(ref.kind());
        if (service != null) {
            return service.runtime(requireNonNull(model), options, environment());
        }
        AcpPreset preset = AcpPreset.find(ref.kind());
        if (preset != null) {
            return preset.runtime(model, surroundings);
        }
        return provider(BUILT_IN + ref.kind())
                .create(new JsonObject().put("model", model).putAll(options), surroundings);
    }

    private AgentProvider provider(String id) {
        return configured.plugins().find(AgentProvider.class, AgentProvider::id, id);
    }
}
