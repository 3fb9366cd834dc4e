package dev.roomyx.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.material.MaterialReader;
import dev.roomyx.run.context.ContextReader;
import dev.roomyx.run.context.ContextText;
import dev.roomyx.text.SafeText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads what a caller hands to a room: its context, and the text that it is to review. */
public final class RunInputs {
    private static final int MAX_IMAGES = 5;

    private final RunEnvironment environment;

    public RunInputs(RunEnvironment environment) {
        this.environment = environment;
    }

    /**
     * Reads files, folders and a text as context, and notes what it leaves out.
     *
     * @param text a text that comes from no file, or {@code null}
     */
    public List<ContextText> context(List<Path> paths, @Nullable String text) {
        ContextReader reader = newContextReader();
        paths.stream().distinct().forEach(reader::add);
        if (text != null) {
            reader.addPiped(text.getBytes(UTF_8));
        }
        return textsOf(reader);
    }

    /** Returns a reader for a caller that has more to hand over than paths and a text. */
    public ContextReader newContextReader() {
        return new ContextReader(environment.workingDirectory(), environment.git());
    }

    /** Returns what a reader has taken, and notes what it has left out. */
    public List<ContextText> textsOf(ContextReader reader) {
        Map<String, List<String>> namesByReason = new TreeMap<>();
        reader.leftOut()
                .forEach(entry -> namesByReason
                        .computeIfAbsent(entry.reason(), reason -> new ArrayList<>())
                        .add(entry.name()));
        namesByReason.forEach((reason, names) ->
                environment.note("Left out of the context (" + reason + "): " + SafeText.abridge(names)));
        return reader.texts();
    }

    /** Refuses a context that is too large in all. */
    public static void requireWithinLimit(List<ContextText> context) {
        long bytes = context.stream()
                .mapToLong(text -> text.text().getBytes(UTF_8).length)
                .sum();
        if (bytes > ContextReader.LIMIT_MIB << 20) {
            throw new RoomyxException(
                    "The context is past the limit of " + ContextReader.LIMIT_MIB + " MiB in all. Name fewer files.");
        }
        if (context.stream().filter(text -> text.image() != null).count() > MAX_IMAGES) {
            throw new RoomyxException("The context has more than " + MAX_IMAGES + " images. Name fewer.");
        }
    }

    /**
     * Reads what a review is about, without the files of any room.
     *
     * @param log the review's own log, if the caller has named one
     */
    public Material material(ReviewScope scope, @Nullable Path log) {
        MaterialReader reader = newMaterialReader(scope.exclude(), log);
        return switch (scope.source()) {
            case BRANCH -> reader.branch(scope.paths());
            case STAGED -> reader.staged(scope.paths());
            case RANGE -> reader.range(scope.range(), scope.paths());
            case FILES -> reader.files(scope.paths());
        };
    }

    /** Returns a reader of what is to be reviewed, for a caller that has a patch or a pull request. */
    public MaterialReader newMaterialReader(List<String> exclusions, @Nullable Path log) {
        return new MaterialReader(
                environment.workingDirectory(),
                environment.git(),
                new RoomFileMatcher(log == null ? null : FileNames.real(log)),
                exclusions);
    }
}
