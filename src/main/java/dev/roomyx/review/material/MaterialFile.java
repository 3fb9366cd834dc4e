package dev.roomyx.review.material;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.ReviewPlan;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.JsonFile;
import java.nio.file.Path;
import java.util.List;

/**
 * Keeps a review's material beside its log, so that the review can be continued after the files have changed.
 *
 * <p>The file is {@code {version, subject, files: [{path, change, lines}], background}}. It has the whole of each reviewed
 * file with its keys masked, and each line after its sign.
 */
public final class MaterialFile {

    private static final int FORMAT = 1;

    private final Path log;

    /** Creates access to the material of the given log. */
    public MaterialFile(Path log) {
        this.log = log;
    }

    /** Writes the material, for its owner only. */
    public void write(Material material) {
        JsonObject json = new JsonObject()
                .put("version", FORMAT)
                .put("subject", material.subject())
                .put("files", material.files())
                .put("background", material.background());
        AtomicFile.at(SidecarFile.MATERIAL.of(log)).ownerOnly().write(Json.toBytes(json));
    }

    /**
     * Reads the material of a plan.
     *
     * @throws RoomyxException if the file is gone, or holds other material
     */
    public Material read(ReviewPlan plan) {
        Path file = SidecarFile.MATERIAL.of(log);
        Material stored = JsonFile.read(file, "review's material", json -> {
            JsonFile.requireVersion(json, "version", FORMAT);
            ChangeBackground background = json.has("background")
                    ? ChangeBackground.fromJson(json.object("background"))
                    : ChangeBackground.NONE;
            return new Material(
                    json.string("subject"),
                    plan.base(),
                    json.list("files", ReviewedFile::fromJson),
                    plan.leftOut(),
                    List.of(),
                    plan.warnings(),
                    background,
                    plan.basis());
        });
        if (stored == null || !stored.plan().digest().equals(plan.digest())) {
            throw new RoomyxException(
                    "The review cannot be continued, because " + file + " is gone or has changed. Start a new review.");
        }
        // An earlier release stored the files with their keys.
        Material masked = new Material(
                stored.subject(),
                plan.base(),
                stored.files().stream().map(KeyFilter::new).map(KeyFilter::mask).toList(),
                plan.leftOut(),
                List.of(),
                plan.warnings(),
                stored.background(),
                plan.basis());
        if (!masked.plan().parts().equals(plan.parts())) {
            throw new RoomyxException(
                    "The review cannot be continued, because its parts are no longer the same once its keys are masked. Start a new review.");
        }
        return masked;
    }
}
