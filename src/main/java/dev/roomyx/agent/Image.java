package dev.roomyx.agent;

/**
 * A picture for an agent to look at.
 *
 * @param mediaType such as {@code image/png}
 * @param base64 its bytes
 */
public record Image(String mediaType, String base64) {
    /** Returns the picture as a {@code data:} URL. */
    public String dataUrl() {
        return "data:" + mediaType + ";base64," + base64;
    }

    /** Leaves the bytes out. */
    @Override
    public String toString() {
        return mediaType;
    }
}
