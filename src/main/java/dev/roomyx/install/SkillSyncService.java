package dev.roomyx.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.SkillFile.State;
import dev.roomyx.storage.AtomicFile;
import dev.roomyx.text.Resources;
import dev.roomyx.text.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Brings the bundled skill to a target. A file is replaced atomically, and never without a timestamped backup. */
public final class SkillSyncService {
    private static final String MAIN = "SKILL.md";
    private static final List<String> FILES = List.of(MAIN, "reference/roomyx.md", "reference/goal-startup-idea.md");

    private final ConfigFile config;
    private final Clock clock;

    public SkillSyncService(ConfigFile config, Clock clock) {
        this.config = config;
        this.clock = clock;
    }

    /** Writes what differs if {@code write} is set, edits included; otherwise only says what it would do. */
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
        } else {
            state = recorded == null ? State.UNRECORDED : recorded.equals(hash) ? State.OUTDATED : State.EDITED;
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
