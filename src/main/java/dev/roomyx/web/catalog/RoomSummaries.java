package dev.roomyx.web.catalog;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.Spending;
import dev.roomyx.platform.files.FileStamp;
import dev.roomyx.run.ResultSummary;
import dev.roomyx.run.RunState;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.RoomService;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Service;

/** Sums up each of the project's rooms for the list. A log is read again only when it has changed. */
@Service
public final class RoomSummaries {
    /**
     * What a log alone says of its room.
     *
     * @param outcome a word or two, such as {@code Agreed}
     * @param tone {@code good}, {@code mixed}, {@code bad} or {@code plain}
     * @param result the answer's title, a review's counts, or why the log cannot be read
     * @param searchText the goal and the whole answer, in lower case
     */
    public record Summary(
            String goal,
            String outcome,
            String tone,
            String result,
            String cost,
            boolean hasEnded,
            String searchText) {}

    /** A room in the list. */
    public record Row(String id, Summary summary, RunState state, Instant changedAt) {}

    private record Cached(FileStamp stamp, Summary summary) {}

    private static final int MAX_SEARCHED_CHARS = 20_000;

    private final RoomCatalog catalog;
    private final RoomDigests digests;
    private final RoomService rooms;
    private final Map<Path, Cached> cache = new ConcurrentHashMap<>();

    public RoomSummaries(RoomCatalog catalog, RoomDigests digests, RoomService rooms) {
        this.catalog = catalog;
        this.digests = digests;
        this.rooms = rooms;
    }

    /** The rooms whose goal or answer has every word of {@code search}: those that run, and then the latest first. */
    public List<Row> find(String search) {
        List<Path> logs = catalog.logs();
        cache.keySet().retainAll(new HashSet<>(logs));
        List<String> words = List.of(search.toLowerCase(Locale.ROOT).split("\\s+", -1));
        return logs.stream()
                .flatMap(log -> rowOf(log).stream())
                .filter(row -> words.stream().allMatch(row.summary().searchText()::contains))
                .sorted(Comparator.comparing((Row row) -> row.state() == RunState.RUNNING)
                        .thenComparing(Row::changedAt)
                        .reversed()
                        .thenComparing(Row::id))
                .toList();
    }

    private Optional<Row> rowOf(Path path) {
        RoomLog log = rooms.workspace().logs().open(path);
        boolean running = log.hasDispatcher();
        FileStamp stamp;
        try {
            stamp = FileStamp.of(path);
        } catch (IOException deletedMeanwhile) {
            return Optional.empty();
        }
        Cached cached = cache.get(path);
        if (cached == null || !cached.stamp().equals(stamp)) {
            cached = new Cached(stamp, summarize(log));
            cache.put(path, cached);
        }
        RunState state = RunState.of(path, running, cached.summary().hasEnded());
        return Optional.of(
                new Row(catalog.idOf(path), cached.summary(), state, Instant.EPOCH.plusNanos(stamp.modifiedNanos())));
    }

    private Summary summarize(RoomLog log) {
        try {
            return summary(digests.ofOnce(log));
        } catch (RoomyxException unreadable) {
            String name = log.path().getFileName().toString();
            return new Summary(
                    name, "Unreadable", "bad", unreadable.getMessage(), "", true, name.toLowerCase(Locale.ROOT));
        }
    }

    private static Summary summary(RoomDigest digest) {
        ResultSummary result = digest.result().summary();
        String goal = digest.answer().room().goal().statement();
        Spending usage = digest.answer().usage();
        String searchText = SafeText.excerpt(goal, MAX_SEARCHED_CHARS) + " "
                + SafeText.excerpt(digest.result().markdown(), MAX_SEARCHED_CHARS);
        return new Summary(
                SafeText.excerpt(goal, 240),
                result.outcome(),
                result.tone().word(),
                result.title(),
                usage.calls() == 0 ? "" : usage.describeCost(),
                digest.stop() != null,
                searchText.toLowerCase(Locale.ROOT));
    }
}
