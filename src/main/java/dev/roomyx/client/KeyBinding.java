package dev.roomyx.client;

import static java.util.stream.Collectors.joining;

import dev.roomyx.client.terminal.Key;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Style;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * The keys of the room view. Key handling, the footer's hints and the help page all read this one table.
 *
 * <p>Each constant lists its keys, its text in the help, its word in the footer, and its effect. An empty text leaves
 * it out of the help.
 */
enum KeyBinding {
    LINE_UP(keys("Up"), "scroll up a line", "", scene -> scene.viewport().scroll(-1)),
    LINE_DOWN(keys("Down"), "scroll down a line", "", scene -> scene.viewport().scroll(1)),
    WHEEL_UP(keys("WheelUp"), "", "", scene -> scene.viewport().scroll(-3)),
    WHEEL_DOWN(keys("WheelDown"), "", "", scene -> scene.viewport().scroll(3)),
    PAGE_UP(
            keys("PgUp"),
            "scroll up a page",
            "",
            scene -> scene.viewport().scroll(-scene.viewport().height())),
    PAGE_DOWN(
            keys("PgDn", " "),
            "scroll down a page",
            "",
            scene -> scene.viewport().scroll(scene.viewport().height())),
    HALF_UP(
            keys("Ctrl-U"),
            "scroll up half a page",
            "",
            scene -> scene.viewport().scroll(-scene.viewport().height() / 2)),
    HALF_DOWN(
            keys("Ctrl-D"),
            "scroll down half a page",
            "",
            scene -> scene.viewport().scroll(scene.viewport().height() / 2)),
    TOP(
            keys("g", "Home"),
            "go to the first message",
            "",
            scene -> scene.viewport().show(1)),
    BOTTOM(
            keys("G", "End"),
            "go to the newest, and follow",
            "newest",
            scene -> scene.viewport().follow()),
    NEXT_EVENT(
            keys("]"),
            "next command, pitch, challenge",
            "",
            scene -> scene.navigator().jump(true)),
    PREVIOUS_EVENT(
            keys("["), "previous one of those", "", scene -> scene.navigator().jump(false)),
    THREAD(
            keys("t"),
            "show one thread, or all again",
            "thread",
            scene -> scene.navigator().toggleThread()),
    NEXT_PERSON(keys("j"), "select the next person", "", scene -> scene.select(1)),
    PREVIOUS_PERSON(keys("k"), "select the one before", "", scene -> scene.select(-1)),
    FILTER(
            keys("Enter"),
            "show only that person",
            "",
            scene -> scene.navigator().filterBySelection()),
    CLEAR(
            keys("Esc"),
            "clear search or filter",
            "clear",
            scene -> scene.navigator().clear()),
    SEARCH(keys("/"), "search", "search", scene -> scene.enter(new SearchPrompt(scene))),
    NEXT_MATCH(keys("n"), "next match", "next", scene -> scene.navigator().nextMatch(true)),
    PREVIOUS_MATCH(keys("N"), "previous match", "", scene -> scene.navigator().nextMatch(false)),
    SCOREBOARD(keys("v"), "goal and scoreboard", "scores", RoomScene::showScoreboard),
    ANSWER(keys("a"), "the answer so far", "answer", scene -> scene.showAnswer("")),
    STEER(keys(":", "o"), "owner command", "steer", RoomScene::steer),
    EXPORT(keys("w"), "export to a file", "export", RoomScene::export),
    HELP(keys("?"), "this help", "help", scene -> scene.enter(Overlay.help(scene))),
    QUIT(keys("q", "Ctrl-C"), "quit", "quit", RoomScene::quit);

    @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list.
    private final List<String> keys;

    private final String help;
    private final String hint;

    @SuppressWarnings("ImmutableEnumChecker") // It has no state.
    private final Consumer<RoomScene> effect;

    KeyBinding(List<String> keys, String help, String hint, Consumer<RoomScene> effect) {
        this.keys = keys;
        this.help = help;
        this.hint = hint;
        this.effect = effect;
    }

    private static List<String> keys(String... names) {
        return List.of(names);
    }

    /** Runs the effect that is bound to a key. Does nothing for a key with no binding. */
    static void perform(Key key, RoomScene scene) {
        Arrays.stream(values())
                .filter(binding -> binding.keys.contains(key.name()))
                .forEach(binding -> binding.effect.accept(scene));
    }

    /** The text for the footer, such as {@code G: newest}. */
    String hint() {
        return (this == STEER ? "o" : keys.get(0)) + ": " + hint;
    }

    /** One row for each binding that the help lists. Steering is listed only for a {@code live} room. */
    static List<Line> helpRows(boolean live) {
        return Arrays.stream(values())
                .filter(binding -> !binding.help.isEmpty() && (live || binding != STEER))
                .map(KeyBinding::helpRow)
                .toList();
    }

    private Line helpRow() {
        String names = keys.stream().map(key -> key.equals(" ") ? "Space" : key).collect(joining(" "));
        return Line.of(names, Style.ACCENT).fit(11).add(help);
    }
}
