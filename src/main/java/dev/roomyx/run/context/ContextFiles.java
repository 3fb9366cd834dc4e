package dev.roomyx.run.context;

import dev.roomyx.agent.Image;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.Utf8;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.function.Consumer;

/** Turns the bytes of a file into context: text as it is, a PDF or a Word document as its text, and an image as an image. */
public final class ContextFiles {
    /** The most bytes that a document may have. The text in it has a limit of its own. */
    public static final int FILE_LIMIT_MIB = 32;

    /** Services refuse an image of over 5 MB in base64. */
    private static final int IMAGE_LIMIT_BYTES = 3_750_000;

    private ContextFiles() {}

    /**
     * Reads a file.
     *
     * @throws RoomyxException if it is past a limit or cannot be context, saying what it is
     */
    static ContextText read(String name, byte[] content, Consumer<String> pagesWithoutText) {
        FileKind kind = FileKind.of(content);
        if (kind == null) {
            return new ContextText(name, plainText(name, content));
        }
        if (kind == FileKind.PDF) {
            return new ContextText(name, PdfText.read(name, content, pagesWithoutText));
        }
        String imageType = kind.imageType();
        if (imageType != null) {
            return image(name, imageType, content);
        }
        String wordText = kind == FileKind.ZIP ? WordText.read(name, content) : null;
        if (wordText == null) {
            throw unusable(name, kind.description());
        }
        return new ContextText(name, wordText);
    }

    private static String plainText(String name, byte[] content) {
        // UTF-16 has NUL bytes too, but never three in a row.
        if (new String(content, 0, Math.min(content.length, 8_000), StandardCharsets.ISO_8859_1).contains("\0\0\0")) {
            throw unusable(name, "a binary file");
        }
        return Utf8.read(new ByteArrayInputStream(content), name, ContextReader.LIMIT_MIB);
    }

    private static ContextText image(String name, String mediaType, byte[] content) {
        if (content.length > IMAGE_LIMIT_BYTES) {
            throw new RoomyxException("The image " + name + " is larger than the limit of 3.75 MB. Scale it down.");
        }
        return new ContextText(
                name,
                "This is an image. The images follow each turn, in the order of their context elements.",
                new Image(mediaType, Base64.getEncoder().encodeToString(content)));
    }

    private static RoomyxException unusable(String name, String what) {
        return new RoomyxException(name + " is " + what
                + ". The seats can be given UTF-8 text, a PDF, a .docx, or a PNG, JPEG, GIF or WebP image.");
    }

    /** Refuses a document whose text has grown past the limit. */
    static void requireWithinLimit(String name, CharSequence text) {
        if (text.length() > ContextReader.LIMIT_MIB << 20) {
            throw new RoomyxException(
                    "The text in " + name + " is past the limit of " + ContextReader.LIMIT_MIB + " MiB.");
        }
    }
}
