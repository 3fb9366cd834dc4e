package dev.roomyx.client;

import static java.util.stream.Collectors.joining;

import dev.roomyx.terminal.Key;
import dev.roomyx.terminal.Line;
import dev.roomyx.terminal.Style;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** The key table. Input, the footer and the help all come from it. */
enum KeyBinding {
    LINE_UP(keys("Up"), "scroll up a line", "", room -> room.viewport().scroll(-1)),
    LINE_DOWN(keys("Down"), "scroll down a line", "", room -> room.viewport().scroll(1)),
    WHEEL_UP(keys("WheelUp"), "", "", room -> room.viewport().scroll(-3)),
    WHEEL_DOWN(keys("WheelDown"), "", "", room -> room.viewport().scroll(3)),
    PAGE_UP(
            keys("PgUp"),
            "scroll up a page",
            "",
            room -> room.viewport().scroll(-room.viewport().height())),
    PAGE_DOWN(
            keys("PgDn", " "),
            "scroll down a page",
            "",
            room -> room.viewport().scroll(room.viewport().height())),
    HALF_UP(
            keys("Ctrl-U"),
            "scroll up half a page",
            "",
            room -> room.viewport().scroll(-room.viewport().height() / 2)),
    HALF_DOWN(
            keys("Ctrl-D"),
            "scroll down half a page",
            "",
            room -> room.viewport().scroll(room.viewport().height() / 2)),
    TOP(
            keys("g", "Home"),
            "go to the first message",
            "",
            room -> room.viewport().show(1)),
    BOTTOM(
            keys("G", "End"),
            "go to the newest, and follow",
            "newest",
            room -> room.viewport().follow()),
    NEXT_EVENT(
            keys("]"),
            "next command, pitch, challenge",
            "",
            room -> room.reading().jump(true)),
    PREVIOUS_EVENT(
            keys("["), "previous one of those", "", room -> room.reading().jump(false)),
    THREAD(
            keys("t"),
            "show one thread, or all again",
            "thread",
            room -> room.reading().toggleThread()),
    NEXT_PERSON(keys("j"), "select the next person", "", room -> room.select(1)),
    PREVIOUS_PERSON(keys("k"), "select the one before", "", room -> room.select(-1)),
    FILTER(keys("Enter"), "show only that person", "", room -> room.reading().filterBySelection()),
    CLEAR(keys("Esc"), "clear search or filter", "clear", room -> room.reading().clear()),
    SEARCH(keys("/"), "search", "search", room -> room.enter(new SearchPrompt(room))),
    NEXT_MATCH(keys("n"), "next match", "next", room -> room.reading().nextMatch(true)),
    PREVIOUS_MATCH(keys("N"), "previous match", "", room -> room.reading().nextMatch(false)),
    SCOREBOARD(keys("v"), "goal and scoreboard", "scores", RoomScene::showScoreboard),
    STEER(keys(":", "o"), "owner command", "steer", RoomScene::steer),
    EXPORT(keys("w"), "export to a file", "export", RoomScene::export),
    HELP(keys("?"), "this help", "help", room -> room.enter(Overlay.help(room))),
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

    static void perform(Key key, RoomScene room) {
        Arrays.stream(values())
                .filter(action -> action.keys.contains(key.name()))
                .forEach(action -> action.effect.accept(room));
    }

    /** Such as {@code G: newest}. */
    String hint() {
        return (this == STEER ? "o" : keys.get(0)) + ": " + hint;
    }

    /** One row for each action that the help lists. */
    static List<Line> helpRows(boolean live) {
        return Arrays.stream(values())
                .filter(action -> !action.help.isEmpty() && (live || action != STEER))
                .map(action -> Line.of(
                                action.keys.stream()
                                        .map(key -> key.equals(" ") ? "Space" : key)
                                        .collect(joining(" ")),
                                Style.ACCENT)
                        .fit(11)
                        .add(action.help))
                .toList();
    }
}
