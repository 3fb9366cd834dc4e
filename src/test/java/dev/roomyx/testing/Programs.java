package dev.roomyx.testing;

import static java.util.Objects.requireNonNullElse;
import static org.awaitility.Awaitility.await;

import dev.roomyx.platform.process.ProgramFinder;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;
import org.springframework.util.FileSystemUtils;

/** Starts the packaged roomyx, and the programs of the interop tests, in a sandbox. */
public final class Programs {
    public static final Path JAR = Path.of("target/roomyx.jar").toAbsolutePath();
    public static final Path INTEROP = Path.of("src/test/interop").toAbsolutePath();
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin/java").toString();
    private static final Path SHARED = Path.of("target/it").toAbsolutePath();
    private static Path warmLauncher;

    public final Map<String, String> environment = new HashMap<>();
    private final Sandbox box;

    public Programs(Sandbox box) {
        this.box = box;
        environment.putAll(Map.of(
                "HOME",
                box.home.toString(),
                "JAVA_HOME",
                System.getProperty("java.home"),
                "XDG_CACHE_HOME",
                SHARED.resolve("cache").toString(),
                "LANG",
                "C.UTF-8",
                "PATH",
                npmBinary("@oven", "bun-", "bin/bun")
                                .map(bun -> bun.getParent() + ":")
                                .orElse("")
                        + System.getenv("PATH")));
    }

    /** The native program inside the npm package for this platform. */
    public static Optional<Path> npmBinary(String scope, String packagePrefix, String file) {
        return Stream.of(requireNonNullElse(
                        INTEROP.resolve("node_modules").resolve(scope).toFile().listFiles(), new File[0]))
                .sorted()
                .filter(folder -> folder.getName().startsWith(packagePrefix))
                .map(folder -> folder.toPath().resolve(file))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Lays the launchers and the jar out under {@code prefix}, and returns the launcher. */
    public static Path install(Path prefix) throws IOException {
        Files.createDirectories(prefix.resolve("bin"));
        for (String launcher : List.of("bin/roomyx", "bin/roomyx-client")) {
            Files.copy(
                    Path.of(launcher),
                    prefix.resolve(launcher),
                    StandardCopyOption.COPY_ATTRIBUTES,
                    StandardCopyOption.REPLACE_EXISTING);
        }
        Files.copy(
                JAR,
                Files.createDirectories(prefix.resolve("lib")).resolve("roomyx.jar"),
                StandardCopyOption.REPLACE_EXISTING);
        return prefix.resolve("bin/roomyx");
    }

    /**
     * Returns this process's {@code PATH} with no Java on it. Outside Windows, where Java shares its folder with the system's
     * tools, a folder of links to those takes its place.
     */
    public static String pathWithoutJava() throws IOException {
        Path links = SHARED.resolve("tools");
        Set<String> folders = new LinkedHashSet<>();
        for (String folder : System.getenv("PATH").split(File.pathSeparator)) {
            if (ProgramFinder.onPath("java", folder) == null) {
                folders.add(folder);
            } else if (!OS.WINDOWS.isCurrentOs()) {
                folders.add(Files.createDirectories(links).toString());
                for (File program : new File(folder).listFiles()) {
                    Path link = links.resolve(program.getName());
                    if (!program.getName().equals("java") && !Files.isSymbolicLink(link)) {
                        Files.createSymbolicLink(link, program.toPath());
                    }
                }
            }
        }
        return String.join(File.pathSeparator, folders);
    }

    /** One launcher for all tests, with its caches filled. The first of the tests' JVMs to need it installs it. */
    public Path launcher() throws Exception {
        if (warmLauncher == null) {
            Path lockFile = Files.createDirectories(SHARED).resolve("installing");
            try (FileChannel lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                warmLauncher = warmSharedLauncher();
            }
        }
        return warmLauncher;
    }

    private Path warmSharedLauncher() throws Exception {
        Path launcher = SHARED.resolve("bin/roomyx");
        if (!isCopyOf(JAR, SHARED.resolve("lib/roomyx.jar")) || !isCopyOf(Path.of("bin/roomyx"), launcher)) {
            FileSystemUtils.deleteRecursively(SHARED.resolve("cache"));
            install(SHARED);
        }
        start(launcher.toString(), "--version").finish().ok();
        awaitCaches(SHARED.resolve("cache"));
        return launcher;
    }

    private static boolean isCopyOf(Path original, Path copy) throws IOException {
        return Files.exists(copy) && Files.mismatch(original, copy) == -1;
    }

    public static void awaitCaches(Path caches) {
        await().atMost(Duration.ofMinutes(6))
                .until(() -> Stream.of(caches.resolve("roomyx").toFile().listFiles())
                        .allMatch(cache ->
                                new File(cache, "server.jsa").exists() && !new File(cache, "filling").exists()));
    }

    public Child start(String program, String line, String... more) throws IOException {
        return new Child(
                box.dir,
                environment,
                Stream.concat(Stream.of(program), Sandbox.words(line, more).stream())
                        .toList());
    }

    public Child roomyx(String line, String... more) throws Exception {
        return start(launcher().toString(), line, more);
    }

    public Child original(String line, String... more) throws IOException {
        return start(originalPath(), line, more);
    }

    public static String originalPath() {
        return INTEROP.resolve("node_modules/.bin/roomyx").toString();
    }

    /** Runs one of the scripts in {@code src/test/interop}. */
    public Child script(String name, String... arguments) throws IOException {
        return start(
                "node",
                "",
                Stream.concat(Stream.of(INTEROP.resolve(name).toString()), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    /** A dead process counts as alive until it is reaped, which in a container may be never. It has no command by then. */
    public static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }
}
