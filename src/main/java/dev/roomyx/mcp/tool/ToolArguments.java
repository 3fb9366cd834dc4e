package dev.roomyx.mcp.tool;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.query.PageLimits;
import dev.roomyx.query.WaitRequest;
import io.modelcontextprotocol.common.McpTransportContext;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The checks on a tool's arguments that their Java types, and so the generated schema, do not express. */
public final class ToolArguments {
    public static final String SINCE_SEQ = "Return messages with a higher seq than this; 0 for all.";
    public static final String LIMIT = "The most messages to return.";
    public static final String MAX_CHARS = "The most characters in the result. A page still holds one message.";
    public static final String COMMAND_KINDS =
            "veto, constraint, add_participant, goal_edit, say, accept, pause or resume.";
    public static final String ADDRESSEE = "With say, the one participant who is to answer.";
    public static final String AGENT_ID = "A participant's id.";
    public static final String TIMEOUT = "How long to wait: 25000 by default, at most 50000.";

    /** The key under which a request carries who is calling. */
    public static final String CALLER = "caller";

    private ToolArguments() {}

    /** Who is calling, as the server has recognised them by their token. */
    public static <T> T caller(McpTransportContext context, Class<T> type) {
        return type.cast(context.get(CALLER));
    }

    public static long seq(long value) {
        return requireNonNull(atLeastZero("since_seq", value));
    }

    public static @Nullable Long atLeastZero(String name, @Nullable Long value) {
        if (value != null && (value < 0 || value > JsonObject.MAX_INTEGER)) {
            throw invalid(name + " must be a whole number from 0 to " + JsonObject.MAX_INTEGER + ".");
        }
        return value;
    }

    public static String nonEmpty(String name, String value) {
        if (value.isEmpty()) {
            throw invalid(name + " must not be empty.");
        }
        return value;
    }

    public static PageLimits bounds(@Nullable Long limit, @Nullable Long maxChars) {
        return new PageLimits(atLeastZero("limit", limit), atLeastZero("max_chars", maxChars));
    }

    public static Duration timeout(@Nullable Long millis) {
        return WaitRequest.toolTimeout(atLeastZero("timeout_ms", millis));
    }

    /** Converts arguments, and reports a failure to do so as a bad call. */
    public static <T> T parse(Supplier<T> conversion) {
        try {
            return conversion.get();
        } catch (RoomyxException e) {
            throw invalid(e.getMessage());
        }
    }

    /** The failure of a call whose arguments have this problem. */
    public static RoomyxException invalid(String problem) {
        return new RoomyxException(ToolResults.BAD_CALL + "Invalid arguments: " + problem);
    }
}
