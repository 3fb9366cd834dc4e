package dev.roomyx.context;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.process.DaemonThreads;
import dev.roomyx.process.Sleeper;
import dev.roomyx.text.SafeText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Asks git about a working tree. */
public final class Git {
    private final Map<String, String> environment;

    /** Runs git with these environment variables, which say where the user's own settings are. */
    public Git(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Whether the folder is a repository's root, or below one. This needs no git. */
    public static boolean isInRepository(Path folder) {
        for (Path parent = folder; parent != null; parent = parent.getParent()) {
            if (Files.exists(parent.resolve(".git"))) {
                return true;
            }
        }
        return false;
    }

    /**
     * The files and folders at or below {@code folder} that git ignores. An ignored folder stands for all that it holds.
     *
     * @throws RoomyxException if git is missing or refuses, since nothing can then be told apart
     */
    public List<Path> ignoredIn(Path folder) {
        String listing =
                run(folder, List.of("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"));
        return Stream.of(listing.split("\0", -1))
                .filter(name -> !name.isEmpty())
                .map(name -> folder.resolve(name).normalize())
                .toList();
    }

    private String run(Path folder, List<String> arguments) {
        // A repository's config can name a program as its file monitor.
        List<String> command = new ArrayList<>(List.of("git", "-c", "core.fsmonitor=false"));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        try {
            Process git = builder.start();
            git.getOutputStream().close();
            CompletableFuture<String> complaint = CompletableFuture.supplyAsync(
                    () -> git.errorReader(UTF_8).lines().collect(joining(" ")),
                    task -> DaemonThreads.start("git", task));
            String output = new String(git.getInputStream().readAllBytes(), UTF_8);
            if (git.waitFor() != 0) {
                throw new RoomyxException("git failed in " + folder + ": " + SafeText.excerpt(complaint.join(), 300));
            }
            return output;
        } catch (IOException e) {
            throw new RoomyxException("Cannot run git in " + folder + ". Install it, or name the files one by one.", e);
        } catch (InterruptedException e) {
            throw Sleeper.interrupted(e);
        }
    }
}
