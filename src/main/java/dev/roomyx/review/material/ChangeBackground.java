package dev.roomyx.review.material;

import static java.util.stream.Collectors.joining;

import dev.roomyx.debate.lookup.RepositoryState;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Xml;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the seats can know of a change beside its lines.
 *
 * @param branch the branch that was checked out, or an empty text
 * @param purpose the commit messages or the pull request's text, which may be empty
 * @param rules the team's files of rules as the base has them, by path
 * @param state the repository as the change leaves it, or {@code null} if there is none
 * @param exclusions the globs of the files that the user has left out, which seats cannot look up either
 * @param directory the folder that those are relative to, within the repository
 */
public record ChangeBackground(
        String branch,
        String purpose,
        Map<String, String> rules,
        @Nullable RepositoryState state,
        List<String> exclusions,
        String directory)
        implements ToJson {
    static final ChangeBackground NONE = new ChangeBackground("", "", Map.of(), null, List.of(), "");

    private static final int MAX_PURPOSE_CHARS = 6_000;

    /** Masks the keys in the purpose, and cuts a long one. */
    public ChangeBackground {
        String masked = SecretScanner.mask(purpose.strip());
        purpose = masked.length() <= MAX_PURPOSE_CHARS ? masked : SafeText.excerpt(masked, MAX_PURPOSE_CHARS);
    }

    static ChangeBackground fromJson(JsonObject json) {
        return new ChangeBackground(
                json.string("branch"),
                json.string("purpose"),
                json.stringMap("rules"),
                json.has("state") ? RepositoryState.fromJson(json.object("state")) : null,
                json.strings("exclusions"),
                json.string("directory"));
    }

    /** Returns the elements of a prompt with the rules that apply to any of these files. */
    public String renderRulesFor(Collection<String> paths) {
        return rules.entrySet().stream()
                .filter(file -> paths.stream().anyMatch(path -> TeamRules.appliesTo(file.getKey(), path)))
                .map(file ->
                        Xml.element("rules", "\n" + Xml.escape(file.getValue().strip()) + "\n", "path", file.getKey())
                                + "\n")
                .collect(joining());
    }

    /** Returns the element of a prompt with the purpose, or an empty text. */
    public String renderPurpose() {
        return purpose.isEmpty() ? "" : Xml.element("purpose", Xml.escape(purpose)) + "\n";
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("branch", branch)
                .put("purpose", purpose)
                .put("rules", JsonObject.copyOf(rules))
                .put("state", state)
                .put("exclusions", exclusions)
                .put("directory", directory);
    }
}
