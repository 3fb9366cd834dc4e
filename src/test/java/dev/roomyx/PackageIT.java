package dev.roomyx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.platform.files.FileNames;
import dev.roomyx.testing.Child;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.RawHttp;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.text.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds from a fresh clone of the last commit, deletes the clone, and uses what is left. */
@Tag("interop")
class PackageIT {
    @TempDir
    private static Path kept;

    private static String name;
    private Sandbox box;
    private Programs programs;

    @BeforeAll
    static void buildInAClone() throws Exception {
        Path clone = kept.resolve("a clone");
        build(kept, "git", "clone", "-q", Path.of("").toAbsolutePath().toString(), clone.toString());
        build(clone, "bin/install", "--prefix", kept.resolve("my prefix").toString());
        build(clone, "./mvnw", "-B", "-q", "-Dmaven.test.skip=true", "package");
        name = "roomyx-" + Resources.version();
        for (String file : List.of("roomyx.jar", name + ".tar.gz", name + ".zip")) {
            Files.move(clone.resolve("target").resolve(file), kept.resolve(file));
        }
        FileNames.deleteTree(clone);
    }

    /** Maven needs the user's own environment, for its repository and settings. */
    private static void build(Path directory, String... command) throws Exception {
        new Child(directory, System.getenv(), List.of(command))
                .finish(Duration.ofMinutes(8))
                .ok();
    }

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        programs = new Programs(box);
        programs.environment.put("XDG_CACHE_HOME", "none");
    }

    private void assertWorks(Path bin) throws Exception {
        programs.start(bin.resolve("roomyx").toString(), "room new r.jsonl --goal packaged")
                .finish()
                .ok();
        programs.start(bin.resolve("roomyx-client").toString(), "").finish().refused("No live rooms");
        try (Child server = programs.start(bin.resolve("roomyx").toString(), "serve r.jsonl --port 0")) {
            assertThat(RawHttp.tool(server.url(), "room.get_state", "{}").toString())
                    .contains("packaged");
        }
    }

    private Path unpack(String program, String flags, String extension) throws Exception {
        programs.start(program, flags, kept.resolve(name + extension).toString())
                .finish()
                .ok();
        return box.dir.resolve(name).resolve("bin");
    }

    @Test
    void theInstalledCopyWorks() throws Exception {
        assertWorks(kept.resolve("my prefix/bin"));
    }

    @Test
    void theJarWorksAlone() throws Exception {
        assertThat(programs.start(
                                Programs.JAVA,
                                "-jar",
                                kept.resolve("roomyx.jar").toString(),
                                "--version")
                        .finish())
                .isEqualTo(box.run("--version"));
    }

    @ParameterizedTest
    @CsvSource({"tar, -xzf, .tar.gz", "unzip, -q, .zip"})
    void anArchiveWorksWhereItIsUnpacked(String program, String flags, String extension) throws Exception {
        Path bin = unpack(program, flags, extension);
        assertWorks(bin);
        assertThat(Files.readString(bin.resolve("roomyx.cmd"))).startsWith("@echo off\r\n");
    }

    @ParameterizedTest
    @CsvSource({"tar, -xzf, .tar.gz", "unzip, -q, .zip"})
    void anArchiveHasTheJavadocOfExactlyTheReleasedTypes(String program, String flags, String extension)
            throws Exception {
        Path api = unpack(program, flags, extension).resolveSibling("docs/api");

        assertThat(api.resolve("index.html")).isNotEmptyFile();
        assertThat(api.resolve("dev/roomyx/log/LogWriter.html"))
                .content()
                .contains("append")
                .doesNotContain("href=\"http");
        try (Stream<Path> files = Files.walk(api)) {
            assertThat(files.map(file -> api.relativize(file).toString())
                            .filter(page -> page.matches("dev/[a-z/]+/[A-Z]\\w*\\.html"))
                            .map(page -> page.replace(".html", "").replace('/', '.')))
                    .containsExactlyInAnyOrderElementsOf(ReleasedApiTest.releasedTypes());
        }
    }

    @Test
    void anArchiveInstallsUnderTheHomeAgainAndAgainAndKeepsWhatWasThere() throws Exception {
        Path unpacked = unpack("tar", "-xzf", ".tar.gz");
        String install = unpacked.resolve("install").toString();
        Path bin = Files.createDirectories(box.home.resolve(".local/bin"));
        Files.writeString(bin.resolve("roomyx"), "the npm package");

        assertThat(programs.start(install, "").finish().ok())
                .contains("Moved the roomyx", "Put " + bin + " on your PATH");
        assertThat(programs.start(install, "--prefix=~/.local").finish().ok()).doesNotContain("Moved");
        programs.start(install, "--prefix").finish().refused("needs a directory");
        programs.start(install, "--prefix", name).finish().refused("installed from");
        FileNames.deleteTree(unpacked.getParent());

        assertWorks(bin);
        assertThat(bin.toFile().listFiles((folder, file) -> file.contains(".bak-")))
                .singleElement()
                .satisfies(backup -> assertThat(backup).hasContent("the npm package"));
    }
}
