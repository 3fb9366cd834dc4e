package dev.roomyx.host.setup;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.AgentConfig;
import dev.roomyx.host.config.HostConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.install.Machine;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.platform.net.TrustedCertificates;
import dev.roomyx.platform.process.ProgramFinder;
import dev.roomyx.text.Utf8;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Installs, restarts and removes the host as a user service, which starts at login and again after a crash. */
public final class HostServiceInstaller {
    private static final Pattern PROXY_VARIABLE = Pattern.compile("(?i)(https?|all|no|node_use_env)_proxy");

    /** The variables by which roomyx, the agents and their tools find the certificates of a proxy that inspects HTTPS. */
    private static final List<String> CERTIFICATE_VARIABLES = List.of(
            TrustedCertificates.VARIABLE,
            "NODE_EXTRA_CA_CERTS",
            "CODEX_CA_CERTIFICATE",
            "GIT_SSL_CAINFO",
            "CURL_CA_BUNDLE",
            "REQUESTS_CA_BUNDLE");

    private final ServiceManager manager;
    private final HostRoot root;
    private final Machine machine;
    private final Map<String, String> environment;

    /** Uses launchd if {@code os} names macOS, and else systemd. */
    public HostServiceInstaller(HostRoot root, Machine machine, Map<String, String> environment, String os) {
        Surroundings surroundings = new Surroundings(environment, process -> {});
        this.manager = os.startsWith("Mac")
                ? new LaunchdManager(machine.home(), surroundings)
                : new SystemdManager(machine.home(), surroundings);
        this.root = root;
        this.machine = machine;
        this.environment = environment;
    }

    /** Where the systemd unit or the launchd property list goes. */
    public Path file() {
        return manager.file();
    }

    /** The unit or the property list, to be shown. The credentials of a proxy are hidden in it. */
    public String definition(HostConfig config) {
        return definition(config, proxy -> proxy.replaceFirst("(?s)^(\\w+://)?.*@", "$1[hidden]@"));
    }

    /** Of the operator's variables, the service gets only the path, the proxies and the files of certificates. */
    private String definition(HostConfig config, UnaryOperator<String> writeProxy) {
        Map<String, String> variables = new TreeMap<>(Map.of(
                "PATH",
                servicePath(config),
                HostRoot.ROOT_VARIABLE,
                root.directory().toString()));
        environment.forEach((name, value) -> {
            if (value.isBlank()) {
                return;
            }
            if (PROXY_VARIABLE.matcher(name).matches()) {
                variables.put(name, writeProxy.apply(value.strip()));
            } else if (CERTIFICATE_VARIABLES.contains(name)) {
                variables.put(name, machine.workingDirectory().resolve(value).toString());
            }
        });
        List<String> command = new ArrayList<>(machine.launch());
        if (isThisJava(Path.of(command.get(0)))) {
            // Without the launcher, the command would name one release of the JDK by its path.
            command.set(0, "java");
            command.add(0, "/usr/bin/env");
        }
        command.addAll(List.of("host", "serve", "--config", root.config().toString()));
        if (hasControlCharacter(command) || hasControlCharacter(variables.values())) {
            throw new RoomyxException(
                    "A path or proxy of the service has a line break or another control character, which its file cannot hold.");
        }
        return manager.definition(command, variables, root.directory().resolve("logs/service.log"));
    }

    private static boolean hasControlCharacter(Collection<String> texts) {
        return String.join("", texts).chars().anyMatch(Character::isISOControl);
    }

    /** The service's {@code PATH}: the agent CLIs' folders, and then the operator's own path, where those find node and git. */
    private String servicePath(HostConfig config) {
        Set<String> folders = new LinkedHashSet<>();
        for (AgentConfig agent : config.agents().values()) {
            String program = agent.config().text("bin");
            if (program.startsWith("/")) {
                folders.add(FileNames.directoryOf(Path.of(program)).toString());
            }
        }
        folders.addAll(List.of(machine.path().split(":", -1)));
        folders.addAll(List.of("/usr/local/bin", "/usr/bin", "/bin"));
        folders.removeIf(folder -> !folder.startsWith("/"));
        String path = String.join(":", folders);
        // The launcher finds a bundled runtime by itself. On the path, it would hide the operator's Java from the
        // agents.
        return runsOnBundledRuntime() ? path : withJava(path);
    }

    private boolean runsOnBundledRuntime() {
        Path launcher = Path.of(machine.launch().get(0));
        return isThisJava(launcher.resolveSibling("../runtime/bin/java"));
    }

    /**
     * The service finds Java on its path, so that it goes on after an upgrade. If the path does not lead to the JDK that
     * is running, that one's folder is put first. Once it is gone, the next {@code java} on the path takes over.
     */
    private String withJava(String path) {
        Path found = ProgramFinder.onPath("java", path);
        if (found != null && isThisJava(found)) {
            return path;
        }
        // JAVA_HOME is often a link that follows upgrades, which java.home has resolved.
        Path named = Path.of(environment.getOrDefault("JAVA_HOME", ""), "bin", "java");
        Path java = named.isAbsolute() && isThisJava(named) ? named : ProgramFinder.java();
        return FileNames.directoryOf(java) + ":" + path;
    }

    private static boolean isThisJava(Path program) {
        return FileNames.real(program).equals(FileNames.real(ProgramFinder.java()));
    }

    /** Writes the file, which only its owner may read, and starts the service. Returns the backup, if it replaced a file that was different. */
    public @Nullable Path install(HostConfig config) {
        String definition = definition(config, UnaryOperator.identity());
        if (OsLock.isHeld(root.lock()) && !isRunning()) {
            throw new RoomyxException("A host is already running on " + root.directory()
                    + ". Stop it first, since the service would start another.");
        }
        root.touch("logs/service.log");
        boolean replacesAnother = Files.exists(file()) && !Utf8.read(file(), 1).equals(definition);
        Path backup = replacesAnother ? AtomicFile.backUp(file(), machine.clock()) : null;
        AtomicFile.at(file()).ownerOnly().write(definition);
        try {
            manager.enable();
        } catch (RoomyxException e) {
            throw new RoomyxException("Wrote " + file() + ", but could not start it. " + e.getMessage(), e);
        }
        return backup;
    }

    /** Whether there is a service, and it is for this root. */
    public boolean isInstalled() {
        String rootSetting =
                manager.variable(HostRoot.ROOT_VARIABLE, root.directory().toString());
        return Files.exists(file()) && Utf8.read(file(), 1).contains(rootSetting);
    }

    public boolean isRunning() {
        return isInstalled() && manager.isRunning();
    }

    public void restart() {
        if (!isInstalled()) {
            throw new RoomyxException(
                    "No service is installed for " + root.directory() + ". `roomyx host service install` adds one.");
        }
        manager.restart();
    }

    /** Stops the service and removes its file. Returns false if there was none for this root. */
    public boolean uninstall() {
        boolean installed = isInstalled();
        if (installed) {
            manager.remove();
        }
        return installed;
    }
}
