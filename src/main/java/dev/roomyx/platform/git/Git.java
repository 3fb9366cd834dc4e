package dev.roomyx.platform.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.process.ChildProcesses;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.platform.process.EnvironmentVariables;
import dev.roomyx.platform.process.PortableFiles;
import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.text.SafeText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs {@code git} commands. */
public final class Git {

    /** The most that one command may print. */
    public static final int OUTPUT_LIMIT_MIB = 32;

    private static final int OUTPUT_LIMIT_BYTES = OUTPUT_LIMIT_MIB << 20;

    private static final long UNATTENDED_LIMIT_SECONDS = 120;

    private record Result(int exitCode, ByteBuffer output, String complaint) {}

    private final Map<String, String> environment;
    private final boolean isTimeLimited;

    /** Creates a runner whose commands get the given environment. */
    public Git(Map<String, String> environment) {
        this(environment, false);
    }

    private Git(Map<String, String> environment, boolean isTimeLimited) {
        this.environment = environment;
        this.isTimeLimited = isTimeLimited;
    }

    /**
     * Creates a runner for a server that works on many repositories. It ignores the variables that name one repository, and
     * kills a command after two minutes, since nobody is there to end one that hangs.
     */
    public static Git unattended(Map<String, String> environment) {
        Map<String, String> variables = EnvironmentVariables.copyOf(environment);
        List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE").forEach(variables::remove);
        return new Git(variables, true);
    }

    /** Whether the folder is in a working tree. This needs no git. */
    public static boolean isInRepository(Path folder) {
        return workingTreeOf(folder) != null;
    }

    /** The top of the working tree that the folder is in, or {@code null} if it is in none. This needs no git. */
    public static @Nullable Path workingTreeOf(Path folder) {
        for (Path parent = folder; parent != null; parent = parent.getParent()) {
            // Codex's sandbox can leave an empty .git folder behind, even in /tmp.
            if (Files.isRegularFile(parent.resolve(".git")) || Files.exists(parent.resolve(".git/HEAD"))) {
                return parent;
            }
        }
        return null;
    }

    /** The files and folders under a folder that git ignores. An ignored folder stands for all that it holds. */
    public List<Path> ignoredIn(Path folder) {
        // ls-files fails with an internal error when it runs deep inside an ignored folder.
        boolean isIgnored = find(folder, "check-ignore", ".") != null;
        if (isIgnored && text(folder, "ls-files").isEmpty()) {
            return List.of(folder);
        }
        return names(folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory").stream()
                .map(name -> folder.resolve(name).normalize())
                .toList();
    }

    /**
     * What a command prints.
     *
     * @throws RoomyxException if the command fails, or prints more than {@link #OUTPUT_LIMIT_MIB}
     */
    public ByteBuffer bytes(Path folder, String... arguments) {
        return outputOf(run(folder, "", arguments), folder);
    }

    private static ByteBuffer outputOf(Result result, Path folder) {
        if (result.exitCode() != 0) {
            throw new RoomyxException("git failed in " + folder + ": " + SafeText.excerpt(result.complaint(), 300));
        }
        return result.output();
    }

    /**
     * Returns those of some paths that the ignore rules cover, whether or not git tracks them.
     *
     * @param options git's own options, which go before the command
     */
    public List<String> ignoredAmong(List<String> paths, Path folder, String... options) {
        String[] command = Stream.concat(Stream.of(options), Stream.of("check-ignore", "--no-index", "-z", "--stdin"))
                .toArray(String[]::new);
        // Without the dot, a name that starts with a colon would be read as a pathspec's magic.
        Result result =
                run(folder, paths.stream().map(path -> "./" + path + "\0").collect(joining()), command);
        if (result.exitCode() == 1) {
            return List.of();
        }
        return entriesOf(outputOf(result, folder)).stream()
                .map(path -> path.substring(2))
                .toList();
    }

    /** Returns a file's content in a commit or tree, through any links within that, or {@code null} if it has no such file. */
    public @Nullable ByteBuffer fileAt(Path folder, String revision, String path) {
        ByteBuffer output = outputOf(
                run(folder, revision + ":" + path + "\n", "cat-file", "--batch=%(objecttype)", "--follow-symlinks"),
                folder);
        ByteBuffer header = UTF_8.encode("blob\n");
        if (output.mismatch(header) != header.limit()) {
            return null;
        }
        return output.slice(header.limit(), output.limit() - header.limit() - 1);
    }

    /**
     * Returns whether a file may have come with the repository that it lies in: git tracks it or what it links to, or it is in a submodule.
     * The case of its name does not count, since it does not on every disk.
     */
    public boolean tracks(Path root, Path file) {
        for (Path path : List.of(file, FileNames.real(file))) {
            if (path.startsWith(root) && !path.equals(root)) {
                String pathspec = ":(literal,icase)" + PortableFiles.withSlashes(root.relativize(path));
                if (!root.equals(workingTreeOf(path))
                        || !names(root, "ls-files", "-z", "--", pathspec).isEmpty()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Returns whether the ignore rules of the working tree at {@code root} cover a file, which need not exist. */
    public boolean ignores(Path root, Path file) {
        return !ignoredAmong(List.of(PortableFiles.withSlashes(root.relativize(file))), root)
                .isEmpty();
    }

    /** Like {@link #bytes}, as text. */
    public String text(Path folder, String... arguments) {
        return UTF_8.decode(bytes(folder, arguments)).toString();
    }

    /** The entries that a command with {@code -z} prints. */
    public List<String> names(Path folder, String... arguments) {
        return entriesOf(bytes(folder, arguments));
    }

    private static List<String> entriesOf(ByteBuffer output) {
        return Stream.of(UTF_8.decode(output).toString().split("\0", -1))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** What a command prints without its last line end, or {@code null} if the command fails. */
    public @Nullable String find(Path folder, String... arguments) {
        Result result = run(folder, "", arguments);
        return result.exitCode() == 0 ? UTF_8.decode(result.output()).toString().replaceFirst("\\R\\z", "") : null;
    }

    private Result run(Path folder, String input, String... arguments) {
        if (!Files.isDirectory(folder)) {
            return new Result(-1, ByteBuffer.allocate(0), "there is no such folder");
        }
        // A repository's config can name a program as its file monitor.
        List<String> command = new ArrayList<>(List.of("git", "-c", "core.fsmonitor=false"));
        command.addAll(List.of(arguments));
        Map<String, String> variables = EnvironmentVariables.copyOf(environment);
        // It would override the number of context lines that a diff asks for.
        variables.remove("GIT_DIFF_OPTS");
        try {
            Process git = ChildProcesses.builder(command, variables)
                    .directory(folder.toFile())
                    .start();
            if (isTimeLimited) {
                CompletableFuture<Process> unused = git.onExit()
                        .orTimeout(UNATTENDED_LIMIT_SECONDS, TimeUnit.SECONDS)
                        .exceptionally(late -> git.destroyForcibly());
            }
            DaemonThreads.start("git-input", () -> send(input, git));
            CompletableFuture<String> complaint = CompletableFuture.supplyAsync(
                    () -> git.errorReader(UTF_8).lines().collect(joining(" ")),
                    task -> DaemonThreads.start("git", task));
            byte[] output = git.getInputStream().readNBytes(OUTPUT_LIMIT_BYTES + 1);
            if (output.length > OUTPUT_LIMIT_BYTES) {
                git.destroy();
                throw new RoomyxException("git printed more than the limit of " + OUTPUT_LIMIT_MIB + " MiB in " + folder
                        + ". Name fewer files, or a smaller range.");
            }
            return new Result(git.waitFor(), ByteBuffer.wrap(output), complaint.join());
        } catch (IOException e) {
            throw new RoomyxException("Cannot run git in " + folder + ". Install it, or name the files one by one.", e);
        } catch (InterruptedException e) {
            throw Sleeper.interrupted(e);
        }
    }

    private static void send(String input, Process git) {
        try (OutputStream stdin = git.getOutputStream()) {
            stdin.write(input.getBytes(UTF_8));
        } catch (IOException e) {
            // git has ended, and its exit code says why.
        }
    }
}
