package dev.roomyx.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.SkillFile.State;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.text.Resources;
import dev.roomyx.text.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Installs or updates the bundled {@code startup-room} skill where an agent will find it. This is the work of
 * {@code roomyx skills sync}.
 *
 * <p>Each file is replaced atomically, and never without a timestamped backup beside it. The hash of what was written
 * is recorded in a {@link ConfigFile}, so that a later sync can warn about edits.
 */
public final class SkillSyncService {
    private static final String MAIN = "SKILL.md";
    private static final List<String> FILES = List.of(
            MAIN,
            "reference/roomyx.md",
            "reference/goal-startup-idea.md",
            "reference/by-hand.md",
            "reference/take-a-seat.md");

    private final ConfigFile config;
    private final Clock clock;

    /**
     * Creates the service, without reading anything.
     *
     * @param config where the hashes of written files are recorded
     * @param clock gives the time for the names of backups
     */
    public SkillSyncService(ConfigFile config, Clock clock) {
        this.config = config;
        this.clock = clock;
    }

    /**
     * Compares the skill at a target with the bundled one, and optionally updates it.
     *
     * <p>Writing also replaces files that someone has edited. To avoid that, first call this without {@code write}, and
     * look at {@link SyncResult#warnings()}. A file that is a symbolic link is never written.
     *
     * @param target where the skill belongs
     * @param write true to write every file that is missing or differs; false to change nothing
     * @return the state in which each file was found, and what was done with it
     * @throws RoomyxException if the config is missing or invalid, or a file cannot be read or written
     */
    public SyncResult sync(SkillTarget target, boolean write) {
        config.requireExists();
        return write ? apply(target, SkillFile::wouldWrite) : inspect(target);
    }

    /** Writes what is missing or outdated, and keeps what someone has edited. */
    SyncResult refresh(SkillTarget target) {
        return apply(target, file -> file.wouldWrite() && !file.mayHoldUserEdits());
    }

    SyncResult inspect(SkillTarget target) {
        return new SyncResult(
                target, FILES.stream().map(name -> inspect(target, name)).toList());
    }

    private SkillFile inspect(SkillTarget target, String name) {
        Path path = name.equals(MAIN) ? target.file() : target.file().resolveSibling(name);
        String hash = Files.exists(path) ? hashOf(path) : null;
        String recorded = config.hashOf(key(target, name));
        State state;
        if (bundledHash(name).equals(hash)) {
            state = State.CURRENT;
        } else if (Files.isSymbolicLink(path)) {
            state = State.SYMLINK;
        } else if (hash == null) {
            state = State.MISSING;
        } else if (recorded == null) {
            state = State.UNRECORDED;
        } else {
            state = recorded.equals(hash) ? State.OUTDATED : State.EDITED;
        }
        return new SkillFile(name, path, state, false, null);
    }

    private SyncResult apply(SkillTarget target, Predicate<SkillFile> toWrite) {
        List<SkillFile> found = inspect(target).files();
        found.stream().filter(toWrite).forEach(file -> UserFiles.requireWritable(file.path()));
        List<SkillFile> files = new ArrayList<>();
        for (SkillFile file : found) {
            SkillFile done = toWrite.test(file) ? write(file) : file;
            if (done.written() || done.state() == State.CURRENT) {
                config.record(key(target, file.name()), bundledHash(file.name()));
            }
            files.add(done);
        }
        return new SyncResult(target, List.copyOf(files));
    }

    private SkillFile write(SkillFile file) {
        Path backup = file.state() == State.MISSING ? null : AtomicFile.backUp(file.path(), clock);
        AtomicFile.at(file.path()).write(bundled(file.name()));
        return new SkillFile(file.name(), file.path(), file.state(), true, backup);
    }

    /** The key under which the config records the hash of one of a target's files. */
    private static String key(SkillTarget target, String name) {
        return name.equals(MAIN)
                ? target.key()
                : Path.of(target.key()).resolveSibling(name).normalize().toString();
    }

    private static String bundled(String name) {
        return Resources.text("skill/" + name);
    }

    private static String bundledHash(String name) {
        return Sha256.hex(bundled(name).getBytes(UTF_8));
    }

    private static String hashOf(Path file) {
        try {
            return Sha256.hex(Files.readAllBytes(file));
        } catch (IOException e) {
            throw RoomyxException.cannot("read", file, e);
        }
    }
}
