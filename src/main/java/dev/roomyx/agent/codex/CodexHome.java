package dev.roomyx.agent.codex;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.ScratchFolder;
import dev.roomyx.platform.process.EnvironmentVariables;
import dev.roomyx.platform.process.PortableFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The folder that holds a user's Codex config and login, which is {@code CODEX_HOME} or {@code ~/.codex}.
 *
 * <p>No setting stops Codex from reading the instructions and the command rules in it. A seat therefore gets a mirror,
 * which links to everything else. The login is linked and never copied: a refresh token works only once, so Codex must
 * write the new one to the user's own file.
 *
 * <p>The mirror lies under {@code tmp}, so a relative path in {@code config.toml} must stay inside the home. On Windows
 * it cannot lead into a subfolder either, since folders are not linked there.
 */
record CodexHome(Path folder) {
    private static final String VARIABLE = "CODEX_HOME";
    private static final String LOGIN = "auth.json";
    private static final String TEMPORARY_FILES = "tmp";

    /** What a seat must not get. A command that a rule allows runs outside the sandbox. */
    private static final List<String> PERSONAL = List.of("AGENTS.md", "AGENTS.override.md", "rules");

    /** A mirror has its own of these. Codex would index all the stored sessions for a new database. */
    private static final Set<String> STATE = Set.of("sessions", "archived_sessions", TEMPORARY_FILES);

    /** Returns the home that Codex uses in this environment, or {@code null} if the environment names none. */
    static @Nullable CodexHome of(Map<String, String> environment) {
        String named = environment.getOrDefault(VARIABLE, "");
        if (!named.isEmpty()) {
            return new CodexHome(Path.of(named).toAbsolutePath());
        }
        Path home = EnvironmentVariables.homeIn(environment);
        return home == null ? null : new CodexHome(home.resolve(".codex"));
    }

    /** Returns whether it holds anything that only a mirror keeps from a seat. */
    boolean hasPersonalFiles() {
        return PERSONAL.stream().map(folder::resolve).anyMatch(Files::exists);
    }

    /** Returns whether it holds a login to a model gateway, whose passphrase is always in the system's keyring. */
    boolean hasGatewayLogin() {
        return Files.exists(folder.resolve("secrets/gateway_oauth.age"));
    }

    /** Creates a mirror with the user's config and login, and without the personal files. */
    ScratchFolder mirror() {
        return mirrorWithout(Set.of());
    }

    /** Creates a mirror that also lacks the login. A Codex in it has no token to refresh, so it can be ended at any moment. */
    ScratchFolder mirrorWithoutLogin() {
        return mirrorWithout(Set.of(LOGIN));
    }

    /** Returns surroundings in which Codex takes this mirror for its home. */
    static Surroundings use(ScratchFolder mirror, Surroundings surroundings) {
        Map<String, String> environment = EnvironmentVariables.copyOf(surroundings.environment());
        environment.put(VARIABLE, mirror.path().toString());
        return surroundings.withEnvironment(environment);
    }

    /** Creates a mirror inside the home, since a hard link needs the same disk, and Codex distrusts a temporary directory. */
    private ScratchFolder mirrorWithout(Set<String> names) {
        ScratchFolder mirror =
                new ScratchFolder(FileNames.createFolder(folder.resolve(TEMPORARY_FILES)), "roomyx-home");
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                String name = entry.toFile().getName();
                if (isShared(name) && !names.contains(name)) {
                    PortableFiles.link(mirror.path().resolve(name), entry);
                }
            }
            return mirror;
        } catch (IOException e) {
            mirror.close();
            throw RoomyxException.cannot("link to the files in", folder, e);
        }
    }

    /** Names are compared without case, as macOS and Windows open them. */
    private static boolean isShared(String name) {
        return PERSONAL.stream().noneMatch(name::equalsIgnoreCase)
                && !STATE.contains(name)
                && !name.contains(".sqlite");
    }
}
