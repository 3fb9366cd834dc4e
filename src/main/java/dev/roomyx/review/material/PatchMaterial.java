package dev.roomyx.review.material;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.debate.lookup.RepositoryFiles;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.CodeLine;
import dev.roomyx.log.OmittedFile;
import dev.roomyx.secret.SecretFiles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Adds the files of a patch to a review. Where the repository has a file as it is before or after the patch, the review gets all of it.
 * Otherwise it gets the hunks, at their own line numbers.
 */
final class PatchMaterial {
    private final MaterialBuilder material;
    private final @Nullable RepositoryFiles repository;

    /** Creates a reader. A patch can name any path, so it reads only the files that seats may look up. */
    PatchMaterial(MaterialBuilder material, @Nullable RepositoryFiles repository) {
        this.material = material;
        this.repository = repository;
    }

    void add(UnifiedPatch patch) {
        if (patch.files().isEmpty() && !patch.preamble().isBlank()) {
            throw new RoomyxException("stdin holds no patch. Pipe in a unified diff, as `git diff` prints one.");
        }
        MaterialBuilder.checkCount(patch.files().size());
        Set<String> paths = new HashSet<>();
        for (UnifiedPatch.FilePatch file : patch.files()) {
            if (!paths.add(file.path())) {
                throw new RoomyxException("The patch changes " + file.path()
                        + " more than once, as a series of commits does. Pipe in `git diff` of the whole range.");
            }
            if (material.includes(file.path())) {
                add(file);
            }
        }
    }

    private void add(UnifiedPatch.FilePatch file) {
        String path = file.path();
        List<String> hunks =
                file.hunks().stream().flatMap(hunk -> hunk.lines().stream()).toList();
        String text = String.join("\n", hunks);
        if (file.whyUnshown() != null || FileKinds.isBinary(path, text)) {
            material.leaveOutUnreadable(
                    path,
                    requireNonNullElse(file.whyUnshown(), MaterialBuilder.BINARY),
                    file.newPath().isEmpty());
        } else if (hunks.isEmpty()) {
            material.leaveOut(OmittedFile.harmless(path, "no line changed"));
        } else if (FileKinds.isLockFile(path)) {
            material.keepBack(OmittedFile.harmless(path, MaterialBuilder.LOCK_FILE), withUnknownLines(file));
        } else if (SecretFiles.holdsSecretsIfNew(path)) {
            material.keepBack(
                    new OmittedFile(path, SecretFiles.REASON, !file.newPath().isEmpty()), withUnknownLines(file));
        } else {
            if (text.contains("\uFFFD")) {
                material.warnOfEncoding(path);
            }
            material.addLines(path, changeOf(file), wholeFile(file).orElseGet(() -> withUnknownLines(file)));
        }
    }

    private static String changeOf(UnifiedPatch.FilePatch file) {
        if (file.oldPath().isEmpty() || file.newPath().isEmpty()) {
            return file.oldPath().isEmpty() ? "added" : "deleted";
        }
        return file.oldPath().equals(file.newPath()) ? "modified" : "renamed from " + file.oldPath();
    }

    private Optional<List<String>> wholeFile(UnifiedPatch.FilePatch file) {
        if (file.oldPath().isEmpty() || file.newPath().isEmpty()) {
            return Optional.empty();
        }
        return merge(linesOf(file.newPath()), file.hunks(), UnifiedPatch.Hunk::newStart, CodeLine.REMOVED)
                .or(() -> merge(linesOf(file.oldPath()), file.hunks(), UnifiedPatch.Hunk::oldStart, CodeLine.ADDED));
    }

    private List<String> linesOf(String path) {
        try {
            return repository == null
                    ? List.of()
                    : List.of(repository.read(path).split("\r?\n", 0));
        } catch (RoomyxException notAtHand) {
            return List.of();
        }
    }

    /** Puts the hunks into one side of a file, if it has each of them in its place. */
    private static Optional<List<String>> merge(
            List<String> side,
            List<UnifiedPatch.Hunk> hunks,
            ToIntFunction<UnifiedPatch.Hunk> startOf,
            char otherSidesSign) {
        List<String> signed = new ArrayList<>();
        int next = 0;
        for (UnifiedPatch.Hunk hunk : hunks) {
            List<String> expected = hunk.sideWithout(otherSidesSign);
            int start = startOf.applyAsInt(hunk);
            if (expected.isEmpty()
                    || start < next
                    || start + expected.size() > side.size()
                    || !side.subList(start, start + expected.size()).equals(expected)) {
                return Optional.empty();
            }
            side.subList(next, start).forEach(line -> signed.add(CodeLine.UNCHANGED + line));
            signed.addAll(hunk.lines());
            next = start + expected.size();
        }
        side.subList(next, side.size()).forEach(line -> signed.add(CodeLine.UNCHANGED + line));
        return Optional.of(signed);
    }

    private List<String> withUnknownLines(UnifiedPatch.FilePatch file) {
        List<String> signed = new ArrayList<>();
        int next = 0;
        for (UnifiedPatch.Hunk hunk : file.hunks()) {
            int gap = Math.max(0, hunk.newStart() - next);
            material.countLines(gap);
            signed.addAll(Collections.nCopies(gap, CodeLine.UNCHANGED + ReviewedFile.UNKNOWN_LINE));
            signed.addAll(hunk.lines());
            next += gap + hunk.sideWithout(CodeLine.REMOVED).size();
        }
        return signed;
    }
}
