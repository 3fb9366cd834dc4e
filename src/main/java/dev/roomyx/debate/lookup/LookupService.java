package dev.roomyx.debate.lookup;

import static java.util.stream.Collectors.joining;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Lookup;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Xml;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Answers look-ups with the elements that a prompt shows. The same look-up always gets the same answer, on any thread. */
public final class LookupService {
    private static final int MAX_ANSWER_CHARS = 20_000;
    private static final int MAX_LINE_CHARS = 1_000;
    private static final int LINES_AROUND_ONE = 40;
    private static final int MAX_HITS = 60;
    private static final int MAX_HITS_IN_A_FILE = 12;
    private static final int MAX_HIT_CHARS = 200;
    private static final int MAX_FILES_SEARCHED = 60;
    private static final int MAX_LISTING_CHARS = 4_000;
    private static final int DEEPEST_LISTING = 12;
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

    private final RepositoryFiles files;
    private final Map<Lookup, String> answers = new ConcurrentHashMap<>();

    public LookupService(RepositoryFiles files) {
        this.files = files;
    }

    /** Returns the {@code <repository>} element, which lists the files, or for many of them their folders. */
    String map() {
        return Xml.element("repository", "\n" + Xml.escape(list(files.paths(), 0)) + "\n");
    }

    /** Returns the {@code <lookup>} element, which says why if there is nothing to show. */
    String answer(Lookup lookup) {
        return answers.computeIfAbsent(
                lookup,
                key -> Xml.element("lookup", "\n" + Xml.escape(textOf(lookup)) + "\n", "of", lookup.describe()));
    }

    private String textOf(Lookup lookup) {
        String path = lookup.path().replace('\\', '/').replaceAll("^\\.?/|^\\.$|/$", "");
        try {
            if (!lookup.search().isEmpty()) {
                return search(lookup.search(), path);
            }
            List<String> inFolder = files.paths().stream()
                    .filter(file -> path.isEmpty() || file.startsWith(path + "/"))
                    .toList();
            return inFolder.isEmpty()
                    ? read(path, lookup.lines())
                    : list(inFolder, path.isEmpty() ? 0 : path.split("/", -1).length);
        } catch (RoomyxException refusal) {
            return String.valueOf(refusal.getMessage());
        }
    }

    /** Reads a file, which may be named without its folders. */
    private String read(String path, String range) {
        List<String> meant = files.paths().contains(path)
                ? List.of(path)
                : files.paths().stream()
                        .filter(file -> file.endsWith("/" + path))
                        .toList();
        if (meant.size() > 1) {
            return "Several files have this name:\n" + list(meant, 0);
        }
        String file = meant.isEmpty() ? path : meant.get(0);
        List<String> lines = linesOf(file);
        List<Integer> bounds = NUMBER.matcher(range)
                .results()
                .map(number -> Integer.valueOf(number.group()))
                .toList();
        int margin = bounds.size() == 1 ? LINES_AROUND_ONE : 0;
        int number = Math.max(1, bounds.isEmpty() ? 1 : Collections.min(bounds) - margin);
        int last = Math.min(lines.size(), bounds.isEmpty() ? lines.size() : Collections.max(bounds) + margin);
        StringBuilder shown = new StringBuilder(file + " has " + Numbers.count(lines.size(), "line") + ".");
        if (lines.stream().anyMatch(line -> line.contains("\uFFFD"))) {
            shown.append(" \uFFFD stands for bytes that are not UTF-8.");
        }
        for (; number <= last && shown.length() < MAX_ANSWER_CHARS; number++) {
            String line = lines.get(number - 1);
            shown.append('\n')
                    .append(number)
                    .append(' ')
                    .append(line.length() > MAX_LINE_CHARS ? SafeText.excerpt(line, MAX_LINE_CHARS) : line);
        }
        return number <= last ? shown + "\nLook up the lines from " + number + " on for the rest." : shown.toString();
    }

    /** Ends lines where git does, so that their numbers are those of the review. */
    private List<String> linesOf(String path) {
        return List.of(files.read(path).replaceFirst("\r?\n\\z", "").split("\r?\n", -1));
    }

    private String search(String text, String within) {
        List<String> hits = new ArrayList<>();
        int searched = 0;
        for (String path : files.candidatesFor(text)) {
            if (!within.isEmpty() && !("/" + path + "/").contains("/" + within + "/")) {
                continue;
            }
            if (hits.size() >= MAX_HITS || searched == MAX_FILES_SEARCHED) {
                hits.add("More files may have it. Narrow the search, or give it a path.");
                break;
            }
            searched += files.isCommitted(path) ? 1 : 0;
            hits.addAll(hitsIn(path, text.toLowerCase(Locale.ROOT)));
        }
        return hits.isEmpty() ? "No file that you may see has this text." : String.join("\n", hits);
    }

    private List<String> hitsIn(String path, String lowerCaseText) {
        List<String> lines;
        try {
            lines = linesOf(path);
        } catch (RoomyxException unreadable) {
            return files.isCommitted(path)
                    ? List.of()
                    : List.of(path + " was not searched. " + unreadable.getMessage());
        }
        List<String> hits = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            if (!lines.get(index).toLowerCase(Locale.ROOT).contains(lowerCaseText)) {
                continue;
            }
            if (hits.size() == MAX_HITS_IN_A_FILE) {
                hits.add(path + " has it in more lines, from " + (index + 1) + " on.");
                break;
            }
            hits.add(path + ":" + (index + 1) + ": " + SafeText.excerpt(lines.get(index), MAX_HIT_CHARS));
        }
        return hits;
    }

    /** Lists paths to the greatest depth that fits, and at least to one level below {@code folderDepth}. */
    private static String list(Collection<String> paths, int folderDepth) {
        String listing = "";
        for (int depth = folderDepth + 1; depth <= folderDepth + DEEPEST_LISTING; depth++) {
            String deeper = listTo(depth, paths);
            if (deeper.length() > MAX_LISTING_CHARS && !listing.isEmpty()) {
                break;
            }
            listing = deeper;
        }
        return listing.length() <= MAX_ANSWER_CHARS
                ? listing
                : listing.substring(0, listing.lastIndexOf('\n', MAX_ANSWER_CHARS) + 1) + "...";
    }

    private static String listTo(int depth, Collection<String> paths) {
        Map<String, Long> counts = new TreeMap<>();
        for (String path : paths) {
            String[] names = path.split("/", depth + 1);
            counts.merge(
                    names.length <= depth ? path : path.substring(0, path.length() - names[depth].length()),
                    1L,
                    Long::sum);
        }
        return counts.entrySet().stream()
                .map(entry -> entry.getKey().endsWith("/")
                        ? entry.getKey() + " (" + Numbers.count(entry.getValue(), "file") + ")"
                        : entry.getKey())
                .collect(joining("\n"));
    }
}
