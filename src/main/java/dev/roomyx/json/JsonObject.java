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
 * A mutable JSON object whose keys keep their order. A value is a string, number, boolean, list, another object or, for
 * writing, any {@link ToJson}. It is not safe for use by several threads.
 *
 * <p>A member that is {@code null} reads as absent. A getter such as {@link #string} throws a
 * {@link dev.roomyx.error.RoomyxException} that names the key if the member is absent or has another type. Its
 * {@code optional} form returns {@code null} for an absent member, and still throws for another type.
 */
public final class JsonObject implements ToJson {

    /** The largest integer that JavaScript holds exactly. */
    public static final long MAX_INTEGER = (1L << 53) - 1;

    private final Map<String, @Nullable Object> members;

    /** Creates an empty object. */
    public JsonObject() {
        this(new LinkedHashMap<>());
    }

    JsonObject(Map<String, @Nullable Object> members) {
        this.members = members;
    }

    /** Casts a parsed value to an object, and throws if it is anything else. */
    public static JsonObject from(@Nullable Object value) {
        if (value instanceof JsonObject object) {
            return object;
        }
        throw new InvalidJsonException("it is not a JSON object");
    }

    /**
     * Converts a map, and the maps that are its values, to objects. Entries whose value is {@code null} are left out.
     */
    public static JsonObject copyOf(Map<?, ?> map) {
        JsonObject object = new JsonObject();
        map.forEach((key, value) ->
                object.put(key.toString(), value instanceof Map<?, ?> nested ? copyOf(nested) : value));
        return object;
    }

    /** Converts each item of a parsed array to an unmodifiable list, and throws if the value is no array of objects. */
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

    /**
     * Sets a member, and returns this object. With a {@code null} value it does nothing, since the npm package rejects
     * that in a file.
     */
    public JsonObject put(String key, @Nullable Object value) {
        if (value != null) {
            members.put(key, value);
        }
        return this;
    }

    /**
     * Sets a member that is written even if it is {@code null}, and returns this object. Do not use it for the files
     * that the npm package reads.
     */
    public JsonObject putNullable(String key, @Nullable Object value) {
        members.put(key, value);
        return this;
    }

    /** Sets every member that the other value's JSON form has, and returns this object. */
    public JsonObject putAll(ToJson other) {
        members.putAll(other.toJson().members);
        return this;
    }

    /** Returns an unmodifiable view of the keys, in order. */
    public Set<String> keys() {
        return Collections.unmodifiableSet(members.keySet());
    }

    /** Returns a member of any type, or {@code null} if it is absent. */
    public @Nullable Object get(String key) {
        return members.get(key);
    }

    /** Returns whether the member is there, and is not {@code null}. */
    public boolean has(String key) {
        return get(key) != null;
    }

    /** Returns whether the member is the boolean {@code true}. It never throws. */
    public boolean isTrue(String key) {
        return get(key) instanceof Boolean flag && flag;
    }

    /** Returns a member that must be a string. */
    public String string(String key) {
        if (get(key) instanceof String text) {
            return text;
        }
        throw mismatch(key, "a string");
    }

    /** Returns a member that must be a string of at least one character. */
    public String nonEmptyString(String key) {
        if (get(key) instanceof String text && !text.isEmpty()) {
            return text;
        }
        throw mismatch(key, "a non-empty string");
    }

    /** Like {@link #string}, but returns {@code null} if the member is absent. */
    public @Nullable String optionalString(String key) {
        return has(key) ? string(key) : null;
    }

    /** Returns a string member, or an empty string if it is absent or has another type. It never throws. */
    public String text(String key) {
        return get(key) instanceof String text ? text : "";
    }

    /** Returns a member that must be a finite number. */
    public double number(String key) {
        if (get(key) instanceof Number number && Double.isFinite(number.doubleValue())) {
            return number.doubleValue();
        }
        throw mismatch(key, "a number");
    }

    /** Like {@link #number}, but returns {@code null} if the member is absent. */
    public @Nullable Double optionalNumber(String key) {
        return has(key) ? number(key) : null;
    }

    /**
     * Returns a member that must be a whole number from {@code min} to {@link #MAX_INTEGER}. {@code 3.0} counts as one.
     */
    public long integer(String key, long min) {
        if (get(key) instanceof Number number) {
            double value = number.doubleValue();
            if (value == Math.rint(value) && value >= (double) min && value <= (double) MAX_INTEGER) {
                return (long) value;
            }
        }
        throw mismatch(key, "a whole number of at least " + min);
    }

    /** Like {@link #integer}, but returns {@code null} if the member is absent. */
    public @Nullable Long optionalInteger(String key, long min) {
        return has(key) ? integer(key, min) : null;
    }

    /** Returns a member that must be an object. */
    public JsonObject object(String key) {
        if (get(key) instanceof JsonObject object) {
            return object;
        }
        throw mismatch(key, "an object");
    }

    /** Returns a member that must be an array of objects, with each of them converted. */
    public <T> List<T> list(String key, Function<JsonObject, T> convert) {
        if (get(key) instanceof List<?> items) {
            return listFrom(items, convert);
        }
        throw mismatch(key, "an array");
    }

    /** Returns those items of an array that have the given type, or none if there is no such array. It never throws. */
    public <T> List<T> items(String key, Class<T> type) {
        if (get(key) instanceof List<?> items) {
            return items.stream().filter(type::isInstance).map(type::cast).toList();
        }
        return List.of();
    }

    /** Returns a member that must be an array of strings, or an empty list if it is absent. */
    public List<String> strings(String key) {
        List<String> strings = items(key, String.class);
        if (has(key) && !strings.equals(get(key))) {
            throw mismatch(key, "an array of strings");
        }
        return strings;
    }

    /**
     * Returns a member that is an object of strings, in its order.
     *
     * @throws InvalidJsonException if it is missing, or is anything else
     */
    public Map<String, String> stringMap(String key) {
        JsonObject member = object(key);
        Map<String, String> texts = new LinkedHashMap<>();
        member.keys().forEach(name -> texts.put(name, member.string(name)));
        return texts;
    }

    /**
     * Reads a member that another program may use for something else.
     *
     * @param getter reads the member, given its key
     * @return its result, or {@code null} if the member is absent or has the wrong shape
     */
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

    /** Returns this object itself. */
    @Override
    public JsonObject toJson() {
        return this;
    }

    /** Returns this object as JSON, on one line. */
    @Override
    public String toString() {
        return Json.compact(this);
    }

    /** Throws if the object has any other key. Use it on input in which a misspelt key would go unnoticed. */
    public void allowOnly(List<String> allowed) {
        for (String key : members.keySet()) {
            if (!allowed.contains(key)) {
                throw new InvalidJsonException(
                        "the key \"" + key + "\" is unknown; the keys are " + String.join(", ", allowed));
            }
        }
    }
}
