package dev.roomyx.cli.host;

import dev.roomyx.json.JsonObject;
import dev.roomyx.text.DisplayWidth;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A list that a {@code host} command prints, as a table or as JSON.
 *
 * @param whenEmpty the sentence that takes the place of a table with no rows
 * @param row turns an item into its cells, which are made safe for a terminal here
 */
record Listing(List<String> header, String whenEmpty, Function<JsonObject, List<String>> row) {
    private static final int MAX_CELL_CHARS = 120;

    void print(CommandEnvironment environment, List<JsonObject> items, boolean json) {
        if (json) {
            environment.printJson(items);
        } else if (items.isEmpty()) {
            environment.print(whenEmpty);
        } else {
            List<List<String>> rows = new ArrayList<>(List.of(header));
            for (JsonObject item : items) {
                rows.add(row.apply(item).stream()
                        .map(cell -> SafeText.excerpt(cell, MAX_CELL_CHARS))
                        .toList());
            }
            environment.out().print(DisplayWidth.table(rows));
        }
    }
}
