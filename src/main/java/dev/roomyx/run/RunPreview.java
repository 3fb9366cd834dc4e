package dev.roomyx.run;

import dev.roomyx.debate.ExpectedUsage;
import dev.roomyx.error.SettingException;
import dev.roomyx.error.SettingFault;
import dev.roomyx.error.SettingNames;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.OmittedFile;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run would send, to whom, and what that is expected to use. Making one calls no model and writes no file.
 *
 * @param agentsBySeat the ref of each seat's agent, in the roster's order
 * @param context what every seat gets in every call
 * @param parts the parts of a review that a seat has still to read
 * @param leftOut the files that were named or changed, and are not sent
 * @param allowsLookups whether seats may also ask for other files of the repository
 * @param fault why the run's bounds would refuse it, or {@code null} if they would not
 * @param needsConsent whether it is large, and has neither a bound nor consent
 */
public record RunPreview(
        RunEstimate estimate,
        Map<String, String> agentsBySeat,
        List<SentText> context,
        List<Part> parts,
        List<OmittedFile> leftOut,
        boolean allowsLookups,
        @Nullable SettingFault fault,
        boolean needsConsent)
        implements ToJson {
    /** A file or a piped text of the context, with its size as it is sent. */
    public record SentText(String name, long bytes) implements ToJson {
        @Override
        public JsonObject toJson() {
            return new JsonObject().put("name", name).put("bytes", bytes);
        }
    }

    /** A part of a review, by its number from 1. */
    public record Part(long number, long bytes, List<String> paths) implements ToJson {
        @Override
        public JsonObject toJson() {
            return new JsonObject().put("part", number).put("bytes", bytes).put("paths", paths);
        }
    }

    /** A list for a person to read, with an item on each line. */
    public record Listing(String heading, List<String> items) {
        private static Listing of(String heading, Stream<String> items) {
            return new Listing(heading, items.map(SafeText::line).toList());
        }
    }

    /** Returns the preview of a review for which no room would be started, since there is nothing to read. */
    public static RunPreview ofNothing(List<OmittedFile> leftOut) {
        RunEstimate noCalls = new RunEstimate(0, ExpectedUsage.NONE, ExpectedUsage.NONE);
        return new RunPreview(noCalls, Map.of(), List.of(), List.of(), leftOut, false, null, false);
    }

    /** Returns the same preview with further files that are left out. */
    public RunPreview leavingOut(List<OmittedFile> more) {
        List<OmittedFile> all = Stream.concat(leftOut.stream(), more.stream()).toList();
        return new RunPreview(estimate, agentsBySeat, context, parts, all, allowsLookups, fault, needsConsent);
    }

    /** Returns the {@link #fault} in the words of the command line, or {@code null} if there is none. */
    public @Nullable String refusal() {
        return fault == null ? null : fault.describe(SettingNames.FLAGS);
    }

    /**
     * Checks that the run may start.
     *
     * @throws SettingException if its bounds cannot be kept, or a {@link LargeRunException} if it needs consent
     */
    void requireAllowed() {
        if (fault != null) {
            throw new SettingException(fault.setting(), names -> fault.describe(names) + " No model was called.");
        }
        if (needsConsent) {
            throw new LargeRunException(estimate);
        }
    }

    /** Returns the preview as lines of text, which end with the estimate. */
    public String describe() {
        List<String> lines = new ArrayList<>();
        for (Listing listing : listings()) {
            lines.add(listing.heading() + ":");
            listing.items().forEach(item -> lines.add("    " + item));
        }
        if (allowsLookups) {
            lines.add("The seats may also look up files that git tracks.");
        }
        lines.add(estimate.describe());
        if (fault != null) {
            lines.add("It would be refused: " + refusal());
        } else if (needsConsent) {
            lines.add("That is over a million tokens, so it needs --yes or a bound.");
        }
        return String.join("\n", lines);
    }

    /** Returns who takes the seats, what they are sent and what is left out. An empty list is not among them. */
    public List<Listing> listings() {
        List<Listing> all = new ArrayList<>();
        all.add(Listing.of(
                "Seats", agentsBySeat.entrySet().stream().map(seat -> seat.getKey() + ": " + seat.getValue())));
        all.add(Listing.of(
                "Context, for every seat in every call",
                context.stream().map(text -> text.name() + " (" + sizeOf(text.bytes()) + ")")));
        parts.forEach(part -> all.add(
                Listing.of("Part " + part.number() + " (" + sizeOf(part.bytes()) + ")", part.paths().stream())));
        all.add(Listing.of("Left out", leftOut.stream().map(file -> file.path() + " (" + file.reason() + ")")));
        return all.stream().filter(listing -> !listing.items().isEmpty()).toList();
    }

    private static String sizeOf(long bytes) {
        return Numbers.grouped(bytes) + (bytes == 1 ? " byte" : " bytes");
    }

    @Override
    public JsonObject toJson() {
        List<JsonObject> seats = new ArrayList<>();
        agentsBySeat.forEach(
                (seat, agent) -> seats.add(new JsonObject().put("seat", seat).put("agent", agent)));
        return new JsonObject()
                .put("estimate", estimate)
                .put("seats", seats)
                .put("context", context)
                .put("parts", parts)
                .put("left_out", leftOut)
                .put("lookups", allowsLookups)
                .put("needs_consent", needsConsent)
                .putNullable("refusal", refusal());
    }
}
