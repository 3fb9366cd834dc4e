package dev.roomyx.channel.feishu;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.roomyx.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Renders a card's JSON, of version 1.0 or 2.0, as the lines that a person reads on it. The values that its buttons
 * send are left out.
 */
final class CardText {
    /** The members that hold a component's text or its children, in the order in which they are shown. */
    private static final List<String> PARTS = List.of(
            "header",
            "title",
            "subtitle",
            "body",
            "text",
            "content",
            "fields",
            "elements",
            "columns",
            "actions",
            "extra");

    private final List<String> lines = new ArrayList<>();

    private CardText() {}

    /**
     * Whether this is a card as it was sent. In an event, Feishu gives only a summary of a card, which has the shape of
     * rich text: a list of paragraphs that are lists themselves.
     */
    static boolean isWholeCard(JsonObject content) {
        return Stream.of("header", "body", "i18n_elements").anyMatch(content::has)
                || !content.items("elements", JsonObject.class).isEmpty();
    }

    static String of(JsonObject card) {
        CardText text = new CardText();
        text.add(card);
        return String.join("\n", text.lines);
    }

    private void add(@Nullable Object node) {
        if (node instanceof String text && !text.isBlank()) {
            lines.add(text);
        } else if (node instanceof List<?> children) {
            children.forEach(this::add);
        } else if (node instanceof JsonObject component) {
            switch (component.text("tag")) {
                case "img", "img_combination" -> lines.add("[image]");
                case "chart" -> lines.add("[chart]");
                case "hr" -> lines.add("---");
                case "button" -> lines.add(button(component));
                case "table" -> addTable(component);
                default -> PARTS.forEach(part -> add(partOf(component, part)));
            }
        }
    }

    /** A member of a component, or else the first of its translations. */
    private static @Nullable Object partOf(JsonObject component, String part) {
        if (component.has(part)) {
            return component.get(part);
        }
        boolean translatedText = part.equals("content") && component.has("i18n");
        if (component.get(translatedText ? "i18n" : "i18n_" + part) instanceof JsonObject languages) {
            return languages.keys().stream().findFirst().map(languages::get).orElse(null);
        }
        return null;
    }

    private static String button(JsonObject button) {
        String label = button.get("text") instanceof JsonObject text ? of(text) : button.text("text");
        String link = Stream.concat(
                        Stream.of(button.text("url")),
                        button.items("behaviors", JsonObject.class).stream().map(action -> action.text("default_url")))
                .filter(url -> !url.isEmpty())
                .findFirst()
                .map(url -> "(" + url + ")")
                .orElse("");
        return "[" + label + "]" + link;
    }

    private void addTable(JsonObject table) {
        List<JsonObject> columns = table.items("columns", JsonObject.class);
        addRow(columns, column -> column.text(column.has("display_name") ? "display_name" : "name"));
        for (JsonObject row : table.items("rows", JsonObject.class)) {
            addRow(
                    columns,
                    column ->
                            requireNonNullElse(row.get(column.text("name")), "").toString());
        }
    }

    private void addRow(List<JsonObject> columns, Function<JsonObject, String> cell) {
        lines.add(columns.stream().map(cell).collect(joining(" | ")));
    }
}
