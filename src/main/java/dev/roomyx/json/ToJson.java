package dev.roomyx.json;

/** A value that has a JSON form, and so can be a member of a {@link JsonObject} or be written by itself. */
public interface ToJson {

    /** Returns the JSON form of this value. */
    JsonObject toJson();
}
