package dev.roomyx.platform.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shims in {@code npm-shims} were written by npm's {@code cmd-shim}, of the major version in their names. */
class WindowsCommandTest {
    private static final String JSON = "{\"a\":\"%PATH% & b\"}";
    private static final String QUOTED_JSON = "\"{\\\"a\\\":\\\"%PATH% & b\\\"}\"";

    @TempDir
    private Path root;

    private Path node;
    private String path;

    @BeforeEach
    void installNode() throws IOException {
        node = Files.createFile(Files.createDirectory(root.resolve("node js")).resolve("node.exe"));
        path = "relative;;" + root + ";\"" + node.getParent() + "\"";
    }

    private Path installShim(String sample) throws IOException {
        // npm also writes a script for Git Bash, which Windows cannot start.
        Files.createFile(root.resolve("agent"));
        return Files.copy(Path.of("src/test/resources/npm-shims", sample), root.resolve("agent.cmd"));
    }

    private List<String> prepare(String... command) throws IOException {
        return WindowsCommand.prepare(List.of(command), path);
    }

    private String inPackage(String file) {
        return root.resolve("node_modules/agent/bin").resolve(file).toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"script-8.cmd", "script-9.cmd"})
    void aShimOfAScriptBecomesNodeAndTheScript(String sample) throws IOException {
        installShim(sample);
        assertThat(prepare("agent", JSON, "two\nlines"))
                .containsExactly(node.toString(), inPackage("cli.js"), QUOTED_JSON, "two\nlines");
    }

    @Test
    void aShimKeepsItsOptionsAndPrefersTheNodeBesideIt() throws IOException {
        Path shim = installShim("options-9.cmd");
        Path beside = Files.createFile(root.resolve("node.exe"));
        path = node.getParent().toString();
        assertThat(prepare(shim.toString()))
                .containsExactly(beside.toString(), "--no-warnings=DEP0040", inPackage("flags.js"));
    }

    @Test
    void aShimOfAProgramBecomesTheProgram() throws IOException {
        installShim("program-9.cmd");
        assertThat(prepare("agent", JSON)).containsExactly(inPackage("agent.exe"), QUOTED_JSON);
    }

    @Test
    void aShimWithoutItsNodeSaysSo() throws IOException {
        installShim("script-9.cmd");
        Files.delete(node);
        assertThatThrownBy(() -> prepare("agent")).hasMessage("node is not on PATH");
    }

    @Test
    void anEditedShimIsRunAsABatchFile() throws IOException {
        Path shim = installShim("script-9.cmd");
        Files.writeString(shim, Files.readString(shim).replace("SETLOCAL", "SET KEY=mine\r\nSETLOCAL"));
        assertThat(prepare("agent", "--acp", "--model=a b", "", "(x)"))
                .containsExactly(shim.toString(), "--acp", "\"--model=a b\"", "\"\"", "\"(x)\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"", "%PATH%", "!PATH!", "a^b", "a&b", "a|b", "<a", ">a", "a\nb", "a\rb"})
    void anyOtherBatchFileIsRefusedAnArgumentThatCmdWouldRead(String argument) throws IOException {
        Files.writeString(root.resolve("mine.bat"), "@node mine.js %*\r\n");
        assertThatThrownBy(() -> prepare("mine", "plain", argument))
                .isInstanceOf(UnsafeArgumentException.class)
                .hasMessageContaining("it is a batch file, and argument 2 has");
    }

    @Test
    void aProgramWinsOverABatchFileOfItsName() throws IOException {
        installShim("script-9.cmd");
        Path program = Files.createFile(root.resolve("agent.exe"));
        assertThat(prepare("agent")).containsExactly(program.toString());
    }

    @Test
    void theNpmPackagesLauncherIsToldFromOurs() throws IOException {
        assertThat(ProgramFinder.isFromNpm(installShim("script-9.cmd"))).isTrue();
        assertThat(ProgramFinder.isFromNpm(Path.of("bin/roomyx.cmd"))).isFalse();
    }

    @Test
    void variablesIgnoreCaseAndALaterSpellingWins() {
        Map<String, String> system = EnvironmentVariables.ignoringCase(Map.of("Path", "system", "my_key", "k"));
        assertThat(system.get("My_Key")).isEqualTo("k");
        Map<String, String> overlaid = new HashMap<>(system);
        assertThat(overlaid).containsEntry("PATH", "system");
        overlaid.put("Path", "mine");
        assertThat(EnvironmentVariables.ignoringCase(overlaid)).hasSize(2).containsEntry("PATH", "mine");
    }
}
