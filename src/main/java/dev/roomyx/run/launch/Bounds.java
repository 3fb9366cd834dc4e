package dev.roomyx.run.launch;

import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.JsonFile;
import dev.roomyx.registry.ConvenedRoom;
import dev.roomyx.text.Numbers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The bounds that a person has set for a room, which hold for each of its runs. One that is absent is the project's default. */
public record Bounds(
        @Nullable Long rounds,
        @Nullable Double costUsd,
        @Nullable Double minutes) {
    static final Bounds USUAL = new Bounds(null, null, null);

    /** A person who holds a seat needs more time than the defaults give an agent. */
    private static final long TURN_SECONDS_FOR_A_PERSON = 3_600;

    private static final double MINUTES_FOR_A_PERSON = 240;

    static Bounds storedFor(ConvenedRoom room) {
        Bounds stored = JsonFile.read(
                fileOf(room),
                "bounds",
                json -> new Bounds(
                        json.optionalInteger("rounds", 1),
                        json.optionalNumber("cost_usd"),
                        json.optionalNumber("minutes")));
        return Objects.requireNonNullElse(stored, USUAL);
    }

    void storeFor(ConvenedRoom room) {
        AtomicFile.at(fileOf(room))
                .write(new JsonObject()
                        .put("rounds", rounds)
                        .put("cost_usd", costUsd)
                        .put("minutes", minutes)
                        .toString());
    }

    private static Path fileOf(ConvenedRoom room) {
        return room.folder().resolve("bounds.json");
    }

    /** The flags of {@code ask} and {@code review}. */
    List<String> toArguments(boolean seatsAPerson) {
        List<String> arguments = new ArrayList<>();
        if (rounds != null) {
            arguments.add("--max-rounds=" + rounds);
        }
        if (costUsd != null) {
            arguments.add("--max-cost=" + Numbers.plain(costUsd));
        }
        if (minutes != null || seatsAPerson) {
            arguments.add("--max-minutes=" + Numbers.plain(Objects.requireNonNullElse(minutes, MINUTES_FOR_A_PERSON)));
        }
        if (seatsAPerson) {
            arguments.add("--turn-timeout=" + TURN_SECONDS_FOR_A_PERSON);
        }
        return arguments;
    }
}
