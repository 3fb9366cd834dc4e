package dev.roomyx.host.store;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Which page of a list a tool is asked for. Rows are listed by falling id.
 *
 * @param before list only rows with a lower id
 */
public record CursorPage(int limit, long before) {
    private static final int DEFAULT_LIMIT = 20;
    private static final String CURSOR_PREFIX = "before-";

    /**
     * Reads a tool's {@code limit} and {@code cursor}. By default it is the first page, of 20 rows.
     *
     * @throws RoomyxException if the limit is out of range, or the cursor is malformed
     */
    public static CursorPage of(@Nullable Long limit, @Nullable String cursor, int maxLimit) {
        if (limit != null && (limit < 1 || limit > maxLimit)) {
            throw new RoomyxException("limit must be from 1 to " + maxLimit + ".");
        }
        if (cursor != null && !cursor.matches(CURSOR_PREFIX + "\\d{1,18}")) {
            throw new RoomyxException(
                    "The cursor is not one that this tool gave. Pass a next_cursor unchanged, or none.");
        }
        long before = cursor == null ? Long.MAX_VALUE : Long.parseLong(cursor.substring(CURSOR_PREFIX.length()));
        return new CursorPage(limit == null ? DEFAULT_LIMIT : limit.intValue(), before);
    }

    /** How many rows to ask for: one more shows whether there is another page. */
    public int rowsToFetch() {
        return limit + 1;
    }

    /** The fetched rows without the extra one. */
    public <T> List<T> visibleRows(List<T> fetched) {
        return fetched.subList(0, Math.min(limit, fetched.size()));
    }

    /** Adds {@code truncated} and {@code next_cursor} to a result. */
    public <T> JsonObject addCursor(JsonObject result, List<T> fetched, ToLongFunction<T> id) {
        boolean more = fetched.size() > limit;
        String nextCursor = more ? CURSOR_PREFIX + id.applyAsLong(fetched.get(limit - 1)) : null;
        return result.put("truncated", more).putNullable("next_cursor", nextCursor);
    }
}
