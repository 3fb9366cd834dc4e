package dev.roomyx.platform.process;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Finds programs by name. It never looks in the working directory, which may be a stranger's repository.
 *
 * <p>On Windows a name stands for a file that ends in {@code .com}, {@code .exe}, {@code .bat} or {@code .cmd}, tried in that
 * order. The shell script without an extension that npm puts beside its {@code .cmd} file is passed over.
 */
public final class ProgramFinder {
    /** Those of the default {@code PATHEXT} that Windows can start as a process. */
    private static final List<String> WINDOWS_EXTENSIONS = List.of(".com", ".exe", ".bat", ".cmd");

    private ProgramFinder() {}

    /**
     * Returns the program that a name or a path stands for, or {@code null} if there is none.
     *
     * @param directory the folder against which a relative path is resolved
     * @param path the value of {@code PATH}, on which a plain name is looked up
     */
    public static @Nullable Path find(String program, Path directory, String path) {
        boolean isPath = program.contains("/") || program.contains(File.separator);
        return isPath ? find(directory, program, OperatingSystem.current()) : onPath(program, path);
    }

    /** Returns the program of this name in the folders of {@code path}, a value of {@code PATH}. Relative entries are skipped. */
    public static @Nullable Path onPath(String program, String path) {
        return onPath(program, path, OperatingSystem.current());
    }

    static @Nullable Path onPath(String program, String path, OperatingSystem system) {
        boolean windows = system == OperatingSystem.WINDOWS;
        for (String entry : path.split(windows ? ";" : ":", -1)) {
            Path folder = absoluteFolder(windows ? entry.replace("\"", "") : entry);
            Path found = folder == null ? null : find(folder, program, system);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private static @Nullable Path absoluteFolder(String entry) {
        try {
            Path folder = Path.of(entry);
            return folder.isAbsolute() ? folder : null;
        } catch (InvalidPathException e) {
            return null;
        }
    }

    private static @Nullable Path find(Path folder, String program, OperatingSystem system) {
        try {
            return fileNames(program, system).stream()
                    .map(name -> folder.resolve(name).toAbsolutePath())
                    .filter(Files::isRegularFile)
                    .filter(file -> system == OperatingSystem.WINDOWS || Files.isExecutable(file))
                    .findFirst()
                    .orElse(null);
        } catch (InvalidPathException e) {
            return null;
        }
    }

    private static List<String> fileNames(String program, OperatingSystem system) {
        if (system != OperatingSystem.WINDOWS || WINDOWS_EXTENSIONS.contains(extensionOf(program))) {
            return List.of(program);
        }
        return WINDOWS_EXTENSIONS.stream().map(extension -> program + extension).toList();
    }

    /** Returns the name by which a user calls a program: {@code codex} for {@code /usr/bin/codex} and for {@code codex.cmd}. */
    public static String nameOf(Path program) {
        String name = program.toFile().getName();
        boolean hasExtension = OperatingSystem.isWindows() && WINDOWS_EXTENSIONS.contains(extensionOf(name));
        return hasExtension ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    /** Returns whether a program is on the path, and can be started without a shell, as a batch file cannot. */
    public static boolean startsByName(String program, String path) {
        Path found = onPath(program, path);
        return found != null && !isBatchFile(found);
    }

    /** Returns whether npm installed a program, as a link into a package or as a batch file that runs one. */
    public static boolean isFromNpm(Path program) {
        try {
            if (isBatchFile(program)) {
                return NpmShim.read(program) != null;
            }
            return PortableFiles.withSlashes(program.toRealPath()).contains("/node_modules/");
        } catch (IOException e) {
            return false;
        }
    }

    /** Returns the {@code java} program of the running JVM. */
    public static Path java() {
        return Path.of(System.getProperty("java.home"), "bin", OperatingSystem.isWindows() ? "java.exe" : "java");
    }

    /** Returns whether only {@code cmd.exe} can run the program. */
    static boolean isBatchFile(Path program) {
        return List.of(".bat", ".cmd").contains(extensionOf(program.toString()));
    }

    private static String extensionOf(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? "" : name.substring(dot).toLowerCase(Locale.ROOT);
    }
}
