package dev.roomyx.json;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object on its way to or from a record. Keys keep their order, and {@code null} reads as absent. The typed
 * getters throw {@link InvalidJsonException}, naming the key.
 */
public final class JsonObject implements ToJson {

    /** The largest integer that JavaScript holds exactly. */
    public static final long MAX_INTEGER = (1L << 53) - 1;

    private final Map<String, @Nullable Object> members;

    public JsonObject() {
        this(new LinkedHashMap<>());
    }

    JsonObject(Map<String, @Nullable Object> members) {
        this.members = members;
    }

    /** Casts a parsed value. */
    public static JsonObject from(@Nullable Object value) {
        if (value instanceof JsonObject object) {
            return object;
        }
        throw new InvalidJsonException("it is not a JSON object");
    }

    /** Converts what a data binder made of a JSON object: a map of maps and plain values. */
    public static JsonObject copyOf(Map<?, ?> map) {
        JsonObject object = new JsonObject();
        map.forEach((key, value) ->
                object.put(key.toString(), value instanceof Map<?, ?> nested ? copyOf(nested) : value));
        return object;
    }

    /** Casts a parsed array of objects, and converts each. */
    public static <T> List<T> listFrom(@Nullable Object value, Function<JsonObject, T> convert) {
        if (!(value instanceof List<?> items)) {
            throw new InvalidJsonException("it is not a JSON array");
        }
        List<T> converted = new ArrayList<>(items.size());
        for (Object item : items) {
            converted.add(convert.apply(from(item)));
        }
        return List.copyOf(converted);
    }

    /** Sets a member. A {@code null} is left out, since the npm package rejects it. */
    public JsonObject put(String key, @Nullable Object value) {
        if (value != null) {
            members.put(key, value);
        }
        return this;
    }

    /** Sets a member that is written even as {@code null}. Not for the files that the npm package reads. */
    public JsonObject putNullable(String key, @Nullable Object value) {
        members.put(key, value);
        return this;
    }

    public JsonObject putAll(ToJson other) {
        members.putAll(other.toJson().members);
        return this;
    }

    public Set<String> keys() {
        return Collections.unmodifiableSet(members.keySet());
    }

    public @Nullable Object get(String key) {
        return members.get(key);
    }

    public boolean has(String key) {
        return get(key) != null;
    }

    public boolean isTrue(String key) {
        return get(key) instanceof Boolean flag && flag;
    }

    public String string(String key) {
        if (get(key) instanceof String text) {
            return text;
        }
        throw mismatch(key, "a string");
    }

    public String nonEmptyString(String key) {
        if (get(key) instanceof String text && !text.isEmpty()) {
            return text;
        }
        throw mismatch(key, "a non-empty string");
    }

    public @Nullable String optionalString(String key) {
        return has(key) ? string(key) : null;
    }

    /** A string from a service that leaves things out as it likes: empty if it is absent or something else. */
    public String text(String key) {
        return get(key) instanceof String text ? text : "";
    }

    public double number(String key) {
        if (get(key) instanceof Number number && Double.isFinite(number.doubleValue())) {
            return number.doubleValue();
        }
        throw mismatch(key, "a number");
    }

    public @Nullable Double optionalNumber(String key) {
        return has(key) ? number(key) : null;
    }

    /** A whole number from {@code min} to {@link #MAX_INTEGER}; {@code 3.0} counts. */
    public long integer(String key, long min) {
        if (get(key) instanceof Number number) {
            double value = number.doubleValue();
            if (value == Math.rint(value) && value >= (double) min && value <= (double) MAX_INTEGER) {
                return (long) value;
            }
        }
        throw mismatch(key, "a whole number of at least " + min);
    }

    public @Nullable Long optionalInteger(String key, long min) {
        return has(key) ? integer(key, min) : null;
    }

    public JsonObject object(String key) {
        if (get(key) instanceof JsonObject object) {
            return object;
        }
        throw mismatch(key, "an object");
    }

    public <T> List<T> list(String key, Function<JsonObject, T> convert) {
        if (get(key) instanceof List<?> items) {
            return listFrom(items, convert);
        }
        throw mismatch(key, "an array");
    }

    /** The items of an array that have the given type; none if there is no such array. */
    public <T> List<T> items(String key, Class<T> type) {
        if (get(key) instanceof List<?> items) {
            return items.stream().filter(type::isInstance).map(type::cast).toList();
        }
        return List.of();
    }

    /** An array of strings; empty if it is absent. */
    public List<String> strings(String key) {
        List<String> strings = items(key, String.class);
        if (has(key) && !strings.equals(get(key))) {
            throw mismatch(key, "an array of strings");
        }
        return strings;
    }

    /** Reads an optional member that another program may use for something else: what does not fit is absent. */
    public <T> @Nullable T lenient(String key, Function<String, T> getter) {
        try {
            return has(key) ? getter.apply(key) : null;
        } catch (InvalidJsonException e) {
            return null;
        }
    }

    private InvalidJsonException mismatch(String key, String expected) {
        String problem = has(key) ? " must be " : " is missing: expected ";
        return new InvalidJsonException("\"" + key + "\"" + problem + expected);
    }

    Map<String, @Nullable Object> members() {
        return members;
    }

    @Override
    public JsonObject toJson() {
        return this;
    }

    @Override
    public String toString() {
        return Json.compact(this);
    }

    /** Refuses any other key, for input in which a misspelt key would otherwise be lost without a word. */
    public void allowOnly(List<String> allowed) {
        for (String key : members.keySet()) {
            if (!allowed.contains(key)) {
                throw new InvalidJsonException(
                        "the key \"" + key + "\" is unknown; the keys are " + String.join(", ", allowed));
            }
        }
    }
}
