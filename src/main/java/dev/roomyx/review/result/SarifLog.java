package dev.roomyx.review.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.json.JsonObject;
import dev.roomyx.log.FindingMark;
import dev.roomyx.log.Severity;
import dev.roomyx.text.Resources;
import dev.roomyx.text.SafeText;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The confirmed findings of a review as a SARIF 2.1.0 log.
 *
 * <p>Each result has its end line, a fingerprint of its path and code, and any replacement as a fix. The notifications say
 * what was not read, is disputed, was there before, is dismissed or has no place. The seats are among the invocation's
 * {@code properties}.
 */
final class SarifLog {

    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

    private SarifLog() {}

    static JsonObject of(ReviewResult result) {
        JsonObject driver = new JsonObject()
                .put("name", "roomyx")
                .put("version", Resources.version())
                .put("rules", Stream.of(Severity.values()).map(SarifLog::rule).toList());
        JsonObject invocation = new JsonObject()
                .put("executionSuccessful", result.isComplete())
                .put("toolExecutionNotifications", notifications(result))
                .put("properties", new JsonObject().put("seats", result.seats()));
        Map<String, Integer> occurrences = new HashMap<>();
        JsonObject run = new JsonObject()
                .put("tool", new JsonObject().put("driver", driver))
                .put("invocations", List.of(invocation))
                .put(
                        "results",
                        result.findings(FindingStatus.CONFIRMED).stream()
                                .map(finding -> result(finding, occurrences))
                                .toList());
        return new JsonObject().put("$schema", SCHEMA).put("version", "2.1.0").put("runs", List.of(run));
    }

    /** Findings follow no fixed rules, so each severity is one. */
    private static JsonObject rule(Severity severity) {
        return new JsonObject()
                .put("id", ruleId(severity))
                .put("shortDescription", message("A confirmed finding of " + severity.word() + " severity."))
                .put("defaultConfiguration", new JsonObject().put("level", level(severity)));
    }

    private static String ruleId(Severity severity) {
        return "review-" + severity.word();
    }

    private static String level(Severity severity) {
        return switch (severity) {
            case HIGH -> "error";
            case MEDIUM -> "warning";
            case LOW -> "note";
        };
    }

    /** The fingerprint leaves out the title, which another reading would word differently. Findings on equal code are numbered. */
    private static JsonObject result(Finding finding, Map<String, Integer> occurrences) {
        FindingMark mark = finding.main().mark();
        JsonObject location = new JsonObject()
                .put("artifactLocation", new JsonObject().put("uri", uriOf(mark.path())))
                .put("region", regionOf(mark));
        String fingerprint = mark.fingerprint() + ":" + occurrences.merge(mark.fingerprint(), 1, Integer::sum);
        return new JsonObject()
                .put("ruleId", ruleId(finding.severity()))
                .put("level", level(finding.severity()))
                .put("message", message(finding.main().body()))
                .put("locations", List.of(new JsonObject().put("physicalLocation", location)))
                .put("partialFingerprints", new JsonObject().put("roomyxQuote/v1", fingerprint))
                .put("fixes", mark.fix() == null ? null : List.of(fixOf(mark, mark.fix())))
                .put(
                        "properties",
                        new JsonObject().put("seq", finding.main().seq()).put("foundBy", finding.foundBy()));
    }

    private static JsonObject regionOf(FindingMark mark) {
        return new JsonObject().put("startLine", mark.line()).put("endLine", mark.endLine());
    }

    /** A region without columns ends before its last line's end, so the text has none either. */
    private static JsonObject fixOf(FindingMark mark, String text) {
        JsonObject replacement = new JsonObject()
                .put("deletedRegion", regionOf(mark))
                .put("insertedContent", new JsonObject().put("text", text));
        JsonObject change = new JsonObject()
                .put("artifactLocation", new JsonObject().put("uri", uriOf(mark.path())))
                .put("replacements", List.of(replacement));
        return new JsonObject().put("artifactChanges", List.of(change));
    }

    static String uriOf(String path) {
        String encoded = URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
        if (path.matches("(?s)[A-Za-z]:/.*")) {
            // The log may have been written on Windows, whichever system reads it.
            return "file:///" + encoded.replaceFirst("%3A", ":");
        }
        return path.startsWith("/") ? "file://" + encoded : encoded;
    }

    private static List<JsonObject> notifications(ReviewResult result) {
        Stream<String> omissions = result.coverage().notReviewed().stream()
                .map(omission -> "Not reviewed: " + omission.path() + " (" + omission.reason() + ").");
        Stream<String> unplaced =
                result.unplaced().stream().map(finding -> ReviewText.headline(finding) + "\n" + finding.explanation());
        Stream<String> unconfirmed = Stream.of(
                        FindingStatus.DISPUTED, FindingStatus.PREEXISTING, FindingStatus.DISMISSED)
                .flatMap(status -> result.findings(status).stream())
                .map(finding -> ReviewText.headline(finding, result));
        return Stream.of(ReviewText.warnings(result).stream(), unconfirmed, unplaced, omissions)
                .flatMap(texts -> texts)
                .map(text -> new JsonObject().put("level", "warning").put("message", message(text)))
                .toList();
    }

    /** In SARIF's plain text, {@code [a](b)} is a link and <code>{0}</code> is a placeholder, so both are broken up. */
    private static JsonObject message(String text) {
        return new JsonObject()
                .put("text", SafeText.block(text).replace("](", "] (").replaceAll("\\{(\\d+)}", "{ $1 }"));
    }
}
