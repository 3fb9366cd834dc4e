package dev.roomyx.run;

import static dev.roomyx.log.CodeLine.withoutWhitespace;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.debate.lookup.RepositoryFiles;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Act;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.FindingMark;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.ReviewBasis;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.Git;
import dev.roomyx.platform.process.PortableFiles;
import dev.roomyx.review.material.AddedKey;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.memory.CarryOver;
import dev.roomyx.review.memory.RememberedFinding;
import dev.roomyx.review.memory.ReviewMemory;
import dev.roomyx.review.memory.ReviewRecall;
import dev.roomyx.review.result.Finding;
import dev.roomyx.review.result.ReviewResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The earlier reviews of a project, as a new one draws on them. They are those that this user has run, by the list in the home folder,
 * so that a branch cannot bring one of its own.
 */
final class ReviewHistory {
    private static final int MAX_REVIEWS = 100;

    private record PastReview(RoomLog log, ReviewResult result, List<Ruling> rulings) {}

    /**
     * A finding that is dismissed or has been restored.
     *
     * @param time when the owner last said so in this review, or an empty text if it was only carried over
     */
    private record Ruling(RememberedFinding finding, String time) {}

    private final RoomTerms terms;
    private final Material material;
    private final Path project;

    /** The newest first. */
    private final List<PastReview> reviews;

    ReviewHistory(RoomTerms terms, Material material) {
        this.terms = terms;
        this.material = material;
        this.project = terms.environment().projectRoot();
        Set<Path> trees = workingTrees();
        Map<Path, Set<String>> trackedByTree = new HashMap<>();
        this.reviews = new RoomIndex(terms.environment().home())
                .entries().stream()
                        .filter(entry -> trees.contains(entry.project())
                                && Files.isRegularFile(entry.log(), LinkOption.NOFOLLOW_LINKS))
                        .map(entry -> FileNames.real(entry.log()))
                        .filter(log -> !isTracked(log, trackedByTree))
                        .distinct()
                        .map(log -> Map.entry(log, log.toFile().lastModified()))
                        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                        .flatMap(log -> read(log.getKey()))
                        .limit(MAX_REVIEWS)
                        .toList();
    }

    /** Returns the project's folder, with the other working trees of its repository. */
    private Set<Path> workingTrees() {
        Set<Path> trees = new HashSet<>(Set.of(project));
        String listing = Git.isInRepository(project)
                ? terms.environment().git().find(project, "worktree", "list", "--porcelain")
                : null;
        requireNonNullElse(listing, "")
                .lines()
                .filter(line -> line.startsWith("worktree "))
                .forEach(line -> trees.add(FileNames.real(Path.of(line.substring("worktree ".length())))));
        return trees;
    }

    /** A checkout overwrites an ignored log with a tracked file of the same name, and on some disks of any case. */
    private boolean isTracked(Path log, Map<Path, Set<String>> trackedByTree) {
        Path tree = Git.workingTreeOf(log);
        return tree != null
                && trackedByTree
                        .computeIfAbsent(
                                tree,
                                key -> terms.environment().git().names(tree, "ls-files", "-z").stream()
                                        .map(path -> path.toLowerCase(Locale.ROOT))
                                        .collect(Collectors.toSet()))
                        .contains(
                                PortableFiles.withSlashes(tree.relativize(log)).toLowerCase(Locale.ROOT));
    }

    private Stream<PastReview> read(Path file) {
        try {
            RoomLog log = terms.workspace().logs().open(file);
            ReviewResult result = ReviewResult.of(log);
            return result == null || !result.isOrdered()
                    ? Stream.of()
                    : Stream.of(new PastReview(log, result, rulingsOf(log, result)));
        } catch (RoomyxException unreadable) {
            terms.environment().note("Note: an earlier room is not drawn on. " + unreadable.getMessage());
            return Stream.of();
        }
    }

    private static List<Ruling> rulingsOf(RoomLog log, ReviewResult result) {
        Map<Long, String> timesByReport = new HashMap<>();
        try (LogSnapshot snapshot = log.snapshot()) {
            for (Message message : snapshot.after(0)) {
                if (message.inReplyTo() != null && (message.does(Act.RESTORE) || message.records(CommandKind.VETO))) {
                    timesByReport.put(message.inReplyTo(), requireNonNullElse(message.ts(), ""));
                }
            }
        }
        return result.findings().stream()
                .map(finding -> new Ruling(
                        RememberedFinding.of(finding),
                        finding.reports()
                                .map(report -> timesByReport.getOrDefault(report.seq(), ""))
                                .max(Comparator.naturalOrder())
                                .orElseThrow()))
                .filter(ruling ->
                        ruling.finding().isDismissed() || !ruling.time().isEmpty())
                .toList();
    }

    /** Returns each ruled finding at its latest place, with the owner's latest word on it in any review. */
    private Collection<RememberedFinding> latestRulings() {
        List<Ruling> oldestFirst = new ArrayList<>();
        reviews.forEach(review -> oldestFirst.addAll(0, review.rulings()));
        Map<String, RememberedFinding> byId = new LinkedHashMap<>();
        oldestFirst.forEach(ruling -> byId.put(ruling.finding().id(), ruling.finding()));
        oldestFirst.stream()
                .sorted(Comparator.comparing(Ruling::time))
                .map(Ruling::finding)
                .forEach(ruled -> byId.computeIfPresent(
                        ruled.id(),
                        (id, latest) -> latest.withDismissal(ruled.outcome().dismissal())));
        return byId.values();
    }

    /** Works out what a review with this focus takes over. The pull request's memory counts unless this machine's is of the very same text. */
    CarryOver carryOver(@Nullable String focus, ReviewRecall recall) {
        PastReview last = ofThisLineage()
                .filter(review -> review.result().isFinished())
                .findFirst()
                .orElse(null);
        ReviewMemory memory = recall.posted();
        if (last != null && (memory == null || last.result().plan().coversTheSameAs(material.plan()))) {
            memory = ReviewMemory.of(last.result());
        }
        List<RememberedFinding> rulings = new ArrayList<>(latestRulings());
        if (recall.posted() != null) {
            rulings.addAll(
                    0,
                    recall.posted().findings().stream()
                            .filter(RememberedFinding::isDismissed)
                            .toList());
        }
        rulings.addAll(recall.rulings());
        CarryOver carryOver = new CarryOver(material, digestOfTerms(focus), this::remainsOutside);
        carryOver.takeOver(memory, rulings, recall.isFresh());
        return carryOver;
    }

    private Stream<PastReview> ofThisLineage() {
        String lineage = CarryOver.lineageOf(material);
        return reviews.stream()
                .filter(review -> review.result().plan().basis().lineage().equals(lineage));
    }

    private String digestOfTerms(@Nullable String focus) {
        SeatSettings seats = terms.spec().seats();
        return CarryOver.digestOf(new JsonObject()
                .put("roster", terms.roster().people())
                .put("models", terms.models())
                .put("personas", JsonObject.copyOf(new TreeMap<>(seats.personas())))
                .put("context", seats.context())
                .put("tools", seats.allowTools())
                .put("lookups", terms.spec().lookupFolder() != null)
                .put("focus", focus));
    }

    private boolean remainsOutside(FindingMark mark) {
        RepositoryFiles files = material.repositoryAt(terms.environment().git(), project, path -> false);
        try {
            boolean hasTheCode = files != null
                    && withoutWhitespace(files.read(mark.path())).contains(withoutWhitespace(mark.quote()));
            return files == null || hasTheCode != mark.isOnRemovedCode();
        } catch (RoomyxException noSuchFile) {
            return mark.isOnRemovedCode();
        }
    }

    /**
     * Returns the log of the last review if a new one would only repeat it, or else {@code null}. One that is unfinished counts, so that
     * it goes on.
     */
    @Nullable
    Path repeatedBy(CarryOver carryOver) {
        return ofThisLineage()
                .findFirst()
                .filter(last -> isOfTheSame(last.result(), carryOver))
                .filter(last -> !last.result().isFinished()
                        || last.result().coverage().missed().isEmpty())
                .filter(last -> !last.log().hasDispatcher()
                        && Files.exists(SidecarFile.MATERIAL.of(last.log().path())))
                .map(last -> last.log().path())
                .orElse(null);
    }

    private boolean isOfTheSame(ReviewResult last, CarryOver carryOver) {
        ReviewBasis basis = carryOver.basis();
        return last.plan().coversTheSameAs(material.plan())
                && last.plan().leftOut().equals(material.leftOut())
                && last.plan().basis().terms().equals(basis.terms())
                && last.plan().basis().files().equals(basis.files())
                && idsOf(last, finding -> finding.dismissal() != null).equals(carryOver.dismissedIds())
                && idsOf(last, finding -> finding.foundBy().contains(Finding.KEY_CHECK))
                        .equals(material.addedKeys().stream().map(AddedKey::id).collect(Collectors.toSet()));
    }

    private static Set<String> idsOf(ReviewResult result, Predicate<Finding> wanted) {
        return result.findings().stream().filter(wanted).map(Finding::id).collect(Collectors.toSet());
    }
}
