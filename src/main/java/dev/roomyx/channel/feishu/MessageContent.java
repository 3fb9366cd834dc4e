package dev.roomyx.channel.feishu;

import static java.util.stream.Collectors.joining;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The content of a Feishu message of any type, which it renders as plain text.
 *
 * @param messageId the message from which its attachments are downloaded
 * @param json the message's {@code content}, which is JSON in a string
 */
record MessageContent(String messageId, String type, String json, List<Mention> mentions) {
    private static final Pattern PLACEHOLDER = Pattern.compile("@_user_\\d+");
    private static final Pattern INTRODUCE = Pattern.compile("(?s)\\s*/introduce(\\s.*)?");

    /**
     * Reads an item that {@link FeishuApi#fetch} returned.
     *
     * @param fetchedId the id that was fetched. The files of a forwarded message belong to that outermost bundle.
     */
    static MessageContent fetched(JsonObject item, String fetchedId) {
        return new MessageContent(
                fetchedId,
                item.text("msg_type"),
                item.get("body") instanceof JsonObject body ? body.text("content") : "",
                Mention.allIn(item));
    }

    /** Whether this is a bundle of forwarded messages, whose content has to be fetched. */
    boolean isBundle() {
        return type.equals("merge_forward");
    }

    boolean isCard() {
        return type.equals("interactive");
    }

    /** Whether the first word, mentions aside, is {@code /introduce}. */
    boolean isIntroduction() {
        String text = withPlaceholders(FeishuAttachment::name);
        String withoutMentions = PLACEHOLDER.matcher(text).replaceAll(" ");
        return INTRODUCE.matcher(withoutMentions).matches();
    }

    /** The text without the mentions of one user or bot, and without space around it. Empty unless it was typed. */
    String typedTextWithout(String openId) {
        if (!type.equals("text") && !type.equals("post")) {
            return "";
        }
        List<String> keys = mentions.stream()
                .filter(mention -> mention.openId().equals(openId))
                .map(Mention::key)
                .toList();
        return PLACEHOLDER
                .matcher(withPlaceholders(file -> "[attachment]"))
                .replaceAll(key -> keys.contains(key.group()) ? " " : key.group())
                .replace('\u00a0', ' ')
                .strip();
    }

    /** The text, with mentions by name, and each attachment replaced by what {@code describe} returns for it. */
    String text(Function<FeishuAttachment, String> describe) {
        Map<String, String> names = new HashMap<>();
        mentions.forEach(mention -> names.put(mention.key(), "@" + mention.name()));
        return PLACEHOLDER
                .matcher(withPlaceholders(describe))
                .replaceAll(key -> Matcher.quoteReplacement(names.getOrDefault(key.group(), key.group())));
    }

    /**
     * The text, with each mention still as its key, such as {@code @_user_1}.
     */
    private String withPlaceholders(Function<FeishuAttachment, String> describe) {
        JsonObject content;
        try {
            content = Json.parseObject(json);
        } catch (InvalidJsonException e) {
            return "[" + type + "] " + json;
        }
        return switch (type) {
            case "text" -> content.text("text");
            case "post" -> richText(content, describe);
            case "interactive" -> CardText.isWholeCard(content) ? CardText.of(content) : richText(content, describe);
            case "image" -> describe.apply(image(content));
            case "file", "audio", "media" -> describe.apply(file(content, type));
            default -> "[" + type + "] " + json;
        };
    }

    private String richText(JsonObject post, Function<FeishuAttachment, String> describe) {
        // As it is sent, a post has a version for each language.
        JsonObject version = Stream.of("zh_cn", "en_us", "ja_jp")
                .map(post::get)
                .filter(JsonObject.class::isInstance)
                .map(JsonObject.class::cast)
                .findFirst()
                .orElse(post);
        String paragraphsKey = version.has("content") ? "content" : "elements";
        Stream<String> paragraphs =
                version.items(paragraphsKey, Object.class).stream().map(paragraph -> inline(paragraph, describe));
        return Stream.concat(Stream.of(version.text("title")), paragraphs)
                .collect(joining("\n"))
                .strip();
    }

    private String inline(@Nullable Object node, Function<FeishuAttachment, String> describe) {
        if (node instanceof List<?> nodes) {
            return nodes.stream().map(child -> inline(child, describe)).collect(joining());
        }
        if (!(node instanceof JsonObject element)) {
            return "";
        }
        return switch (element.text("tag")) {
            case "a" -> "[" + element.text("text") + "](" + element.text("href") + ")";
            case "at" ->
                element.text("user_id").startsWith("@_") ? element.text("user_id") : "@" + element.text("user_name");
            case "img" -> describe.apply(image(element));
            case "media" -> describe.apply(file(element, "video"));
            case "emotion" -> ":" + element.text("emoji_type") + ":";
            case "code_block" ->
                "```" + element.text("language").toLowerCase(Locale.ROOT) + "\n"
                        + element.text("text").stripTrailing() + "\n```";
            case "hr" -> "---";
            default -> element.text("text") + inline(element.get("elements"), describe);
        };
    }

    private FeishuAttachment image(JsonObject holder) {
        return new FeishuAttachment(messageId, holder.text("image_key"), "image", "image");
    }

    private FeishuAttachment file(JsonObject holder, String fallbackName) {
        return new FeishuAttachment(
                messageId,
                holder.text("file_key"),
                "file",
                holder.has("file_name") ? holder.text("file_name") : fallbackName);
    }
}
