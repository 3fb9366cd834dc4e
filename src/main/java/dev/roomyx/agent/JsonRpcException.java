package dev.roomyx.agent;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** The error with which the other side of a {@link JsonRpcPeer} answered a request. */
public final class JsonRpcException extends RoomyxException {
    private static final long serialVersionUID = 1L;

    private final int code;
    private final String details;

    JsonRpcException(JsonObject error) {
        super(String.valueOf(error.get("message")));
        this.code = error.get("code") instanceof Number number ? number.intValue() : 0;
        this.details = detailsOf(error.get("data"));
    }

    private static String detailsOf(@Nullable Object data) {
        if (data instanceof JsonObject object && object.get("details") instanceof String text) {
            return text;
        }
        return data == null ? "" : Json.compact(data);
    }

    /** Returns the error's code, or 0 if it has none. */
    public int code() {
        return code;
    }

    /** Returns the error's {@code data} as text, which is empty if there is none. */
    public String details() {
        return details;
    }
}
