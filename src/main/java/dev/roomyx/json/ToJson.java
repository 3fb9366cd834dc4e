package dev.roomyx.json;

/** A value that knows its JSON form. */
public interface ToJson {

    JsonObject toJson();
}
