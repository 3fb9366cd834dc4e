package dev.roomyx.host.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.host.config.HostConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.install.Machine;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServiceTest extends OperatorFixture {
    @Test
    void theServiceIsInstalledRestartedAndRemovedAndHoldsNoSecret() throws IOException {
        box.environment.put("ANTHROPIC_API_KEY", "hush");
        box.run("host service restart").refused("no config");
        box.run(ONBOARD + " --service --agent-config-json main={\"bin\":\"/opt/agents/codex\"}")
                .ok();
        assertThat(unit)
                .content()
                .contains("/opt/agents:" + box.dir.resolve("bin") + ":", "\"host\" \"serve\"")
                .doesNotContain("hush");
        assertThat(box.run("host doctor").out()).contains(unit + " is running");
        box.run("host service restart").ok();
        box.run("host service uninstall").ok();
        assertThat(box.read("calls"))
                .containsSubsequence(
                        "--user daemon-reload",
                        "--user enable roomyx-host.service",
                        "--user restart",
                        "--user restart",
                        "--user disable --now");
        assertThat(unit).doesNotExist();
        assertThat(root.resolve("config.json")).exists();
        box.run("host service restart").refused("No service is installed");
    }

    @Test
    void withNoUserSessionTheErrorSaysSoAndTheUnitCanStillBeRemoved() throws IOException {
        program("systemctl", "echo Failed to connect to bus; exit 1");
        box.run(ONBOARD + " --service").refused("Wrote " + unit, "Failed to connect to bus");
        box.run("host service uninstall").ok();
        assertThat(unit).doesNotExist();
    }

    private HostServiceInstaller installer(String os, String... launch) {
        Machine machine = new Machine(box.dir, box.home, box.environment.get("PATH"), List.of(launch), box.clock);
        return new HostServiceInstaller(hostRoot(), machine, box.environment, os);
    }

    private HostRoot hostRoot() {
        return new HostRoot(root, root.resolve("config.json"));
    }

    private HostConfig config() {
        return HostConfig.load(hostRoot(), box.home, box.environment);
    }

    @Test
    void theServiceFindsJavaOnItsPathSoThatItOutlivesThisJdk() throws IOException {
        String jdk = System.getProperty("java.home");
        box.run(ONBOARD).ok();
        Files.createSymbolicLink(box.dir.resolve("bin/java"), Path.of(Programs.JAVA));

        assertThat(installer("Linux", "/opt/roomyx").definition(config())).doesNotContain("JAVA_HOME", jdk);
        assertThat(installer("Linux", Programs.JAVA, "-jar", "/r.jar").definition(config()))
                .contains("ExecStart=\"/usr/bin/env\" \"java\" \"-jar\"")
                .doesNotContain(jdk);
    }

    @Test
    void aJdkThatThePathDoesNotLeadToComesFirstByTheNameThatTheOperatorUses() throws IOException {
        String jdk = System.getProperty("java.home");
        box.run(ONBOARD).ok();
        program("java", "echo Java 8");
        assertThat(box.run("host service install --print").ok()).contains("PATH=" + jdk + "/bin:" + box.dir);

        Path current = Files.createSymbolicLink(box.home.resolve("current"), Path.of(jdk));
        box.environment.put("JAVA_HOME", current.toString());
        assertThat(box.run("host service install --print").ok())
                .contains("PATH=" + current + "/bin:")
                .doesNotContain("JAVA_HOME");
    }

    @Test
    void aBundledRuntimeStaysOffThePathThatTheAgentsGet() throws IOException {
        String jdk = System.getProperty("java.home");
        box.run(ONBOARD).ok();
        program("java", "echo Java 8");
        Path launcher = box.write("bundle/bin/roomyx", "");
        Files.createSymbolicLink(box.dir.resolve("bundle/runtime"), Path.of(jdk));

        assertThat(installer("Linux", launcher.toString()).definition(config()))
                .contains("PATH=" + box.dir.resolve("bin"))
                .doesNotContain(jdk, "runtime");
    }

    /** Installs with a {@code launchctl} that notes its arguments, and then goes by these cases of its subcommand. */
    private HostServiceInstaller installLaunchAgent(String cases) throws IOException {
        program("id", "echo 501");
        program("launchctl", "cd '" + box.dir + "'; echo \"$*\" >> calls; case $1 in " + cases + " esac");
        box.run(ONBOARD).ok();
        HostServiceInstaller service = installer("Mac OS X", "/a & <b>/roomyx");
        service.install(config());
        return service;
    }

    @Test
    void aLaunchAgentIsWellFormedWhateverItsPaths() throws Exception {
        HostServiceInstaller service = installLaunchAgent("");
        assertThat(javax.xml.xpath.XPathFactory.newInstance()
                        .newXPath()
                        .evaluate(
                                "//array/string[1]",
                                new org.xml.sax.InputSource(
                                        service.file().toUri().toString())))
                .isEqualTo("/a & <b>/roomyx");
        assertThat(service.uninstall()).isTrue();
        assertThat(box.read("calls"))
                .containsSubsequence(
                        "bootout gui/501/dev.roomyx.host",
                        "enable gui/501/dev.roomyx.host",
                        "bootstrap gui/501 " + box.home.resolve("Library/LaunchAgents/dev.roomyx.host.plist"),
                        "bootout gui/501/dev.roomyx.host");
    }

    @Test
    void aLaunchAgentThatLaunchdRefusesIsAnError() {
        assertThatThrownBy(() -> installLaunchAgent(
                        "print) exit 113;; bootout) exit 3;; bootstrap) echo Input/output error; exit 5;;"))
                .hasMessageContainingAll("could not start it", "Input/output error");
    }

    @Test
    void aLaunchAgentIsStartedOnceItsPredecessorHasLeft() throws IOException {
        installLaunchAgent("print) [ ! -f left ] || exit 113;; bootstrap) [ -f left ] || { : > left; exit 5; };;");

        assertThat(box.read("calls")).containsSubsequence("bootstrap", "bootstrap");
    }

    @Test
    void aLaunchAgentThatCannotBeStoppedIsKept() throws IOException {
        HostServiceInstaller service = installLaunchAgent("");
        program("launchctl", "case $1 in list) echo '\"PID\" = 7;';; bootout) echo Not permitted; exit 1;; esac");

        assertThatThrownBy(service::uninstall).hasMessageContaining("Not permitted");
        assertThatThrownBy(service::restart).hasMessageContaining("Not permitted");
        assertThat(service.file()).exists();
    }

    @Test
    void uninstallChangesNothingWithoutYesAndThenOnlyWhatIsTheHosts() throws IOException {
        box.run(ONBOARD + " --service").ok();
        Files.createSymbolicLink(
                root.resolve("link"), box.write("work/notes", "mine").getParent());
        Map<Path, String> before = files();
        assertThat(box.run("host uninstall").ok()).contains("Would remove " + unit, "Would remove " + root);
        assertThat(files()).isEqualTo(before);

        box.run("host uninstall --yes").ok();
        assertThat(List.of(unit, root)).noneMatch(Files::exists);
        assertThat(box.read("work/notes")).isEqualTo("mine");
        assertThat(box.run("host uninstall --yes").ok()).contains("Nothing to remove");
    }

    @Test
    void anotherRootsServiceAndARunningHostAreLeftAlone() throws IOException {
        box.run(ONBOARD + " --service").ok();
        box.environment.put("ROOMYX_HOST_ROOT", root + "2");
        box.run(ONBOARD).ok();
        try (OsLock running = OsLock.tryAcquire(box.write(root + "2/state/host.lock", ""), Duration.ZERO)) {
            box.run("host uninstall --yes").refused("a host is running");
            box.run("host service install").refused("already running");
        }
        box.run("host uninstall --yes").ok();
        assertThat(unit).exists();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ..              | your home directory
        ../..           | your home directory
        to-home         | your home directory
        ../.codex       | an agent's own home
        ../.claude/deep | an agent's own home
        dotfiles        | an agent's own home
        elsewhere       | an agent's own home
        bin             | no host's root
        crowded         | a dispatcher's working directory
        """)
    void aRootThatHoldsMoreThanAHostIsRefused(String folder, String reason) throws IOException {
        box.write("../.codex/config.json", "{}");
        box.write("elsewhere/config.json", "{}");
        box.environment.put("CODEX_HOME", box.dir.resolve("elsewhere/codex").toString());
        Files.createSymbolicLink(box.dir.resolve("to-home"), box.home);
        Files.createSymbolicLink(
                box.home.resolve(".claude"),
                box.write("dotfiles/claude/deep/config.json", "{}").getParent().getParent());
        box.run(ONBOARD + " --dispatcher-cwd crowded/work --config crowded/config.json")
                .ok();
        box.environment.put("ROOMYX_HOST_ROOT", folder);
        Map<Path, String> before = files();
        box.run("host uninstall --yes").refused(reason);
        assertThat(files()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        builtin:codex | builtin:gone | a dispatcher's working directory
        "agents"      | agents       | its config cannot be read
        "cwd"         | "folder"     | its config cannot be read
        """)
    void aFaultInTheConfigDoesNotExposeADispatchersFolder(String good, String bad, String reason) throws IOException {
        box.run(ONBOARD + " --dispatcher-cwd crowded/work --config crowded/config.json")
                .ok();
        box.write("crowded/config.json", box.read("crowded/config.json").replace(good, bad));
        box.environment.put("ROOMYX_HOST_ROOT", "crowded");
        Map<Path, String> before = files();

        box.run("host uninstall --yes").refused(reason);

        assertThat(files()).isEqualTo(before);
    }

    @Test
    void aHostWithAFaultyAgentCanStillBeRemoved() throws IOException {
        box.run(ONBOARD).ok();
        Path config = root.resolve("config.json");
        Files.writeString(config, Files.readString(config).replace("builtin:codex", "builtin:gone"));

        box.run("host uninstall --yes").ok();

        assertThat(root).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Linux", "Mac OS X"})
    void theServiceGetsTheFileOfCertificatesByItsFullPath(String os) {
        box.run(ONBOARD).ok();
        assertThat(installer(os, "/opt/roomyx").definition(config())).doesNotContain("SSL_CERT_FILE");

        box.environment.put("SSL_CERT_FILE", "ca.pem");

        assertThat(installer(os, "/opt/roomyx").definition(config()))
                .contains("SSL_CERT_FILE", box.dir.resolve("ca.pem").toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"Linux", "Mac OS X"})
    void theServiceGetsTheProxyInAFileThatOnlyItsOwnerReads(String os) throws IOException {
        program("id", "echo 501");
        program("launchctl", "[ $1 != print ]");
        box.run(ONBOARD).ok();
        HostServiceInstaller service = installer(os, "/opt/roomyx");
        service.install(config());
        Files.setPosixFilePermissions(service.file(), PosixFilePermissions.fromString("rw-r--r--"));
        box.environment.putAll(Map.of(
                "HTTPS_PROXY", "http://ann:hush@proxy.test:3128",
                "http_proxy", "ann:hush@plain.test:80",
                "ALL_PROXY", "socks5://socks.test",
                "no_proxy", ".corp.test",
                "NODE_EXTRA_CA_CERTS", "ca.pem"));

        installer(os, "/opt/roomyx").install(config());

        assertThat(service.file())
                .content()
                .contains("http://ann:hush@proxy.test:3128", "ann:hush@plain.test:80", "socks.test", ".corp.test")
                .contains(box.dir.resolve("ca.pem").toString());
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(service.file())))
                .isEqualTo("rw-------");
        assertThat(box.run("host service install --print").ok())
                .contains("proxy.test:3128")
                .doesNotContain("hush");
    }
}
