package dev.roomyx.run.context;

import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of file that are told by their first bytes, whatever their names. */
enum FileKind {
    PDF("%PDF-", "a PDF", null),
    ZIP("PK\3\4", "a ZIP archive, as a spreadsheet or a presentation also is", null),
    PNG("\u0089PNG\r\n", "a PNG image", "image/png"),
    JPEG("\u00ff\u00d8\u00ff", "a JPEG image", "image/jpeg"),
    GIF("GIF8[79]a", "a GIF image", "image/gif"),
    WEBP("RIFF....WEBP", "a WebP image", "image/webp"),
    OTHER_IMAGE(
            "II\\*\0|MM\0\\*|BM....\0\0\0\0|....ftyp(hei|mif|avi)",
            "an image in another format than PNG, JPEG, GIF and WebP",
            null),
    OLD_OFFICE("\u00d0\u00cf\u0011\u00e0", "an old or encrypted Office file, such as a .doc or an .xls", null),
    ARCHIVE("\u001f\u008b|7z\u00bc\u00af|Rar!\u001a|\u00fd7zXZ|\\(\u00b5/\u00fd", "a compressed archive", null),
    MEDIA("\0\0..ftyp|RIFF....(WAVE|AVI )|ID3[\2\3\4]|OggS\0|\u001aE\u00df\u00a3", "a sound or a video", null),
    PROGRAM("\u007fELF|MZ\u0090|\u00ca\u00fe\u00ba\u00be|\u00cf\u00fa\u00ed\u00fe", "a compiled program", null),
    DATABASE("SQLite format 3\0", "an SQLite database", null);

    /** How many bytes tell the kind. */
    static final int HEAD_BYTES = 16;

    private final String signature;
    private final String description;
    private final @Nullable String imageType;

    FileKind(String signature, String description, @Nullable String imageType) {
        this.signature = signature;
        this.description = description;
        this.imageType = imageType;
    }

    /** Returns the kind of a file that starts with these bytes, or {@code null} if it is none of them. */
    static @Nullable FileKind of(byte[] content) {
        String head = new String(content, 0, Math.min(content.length, HEAD_BYTES), StandardCharsets.ISO_8859_1);
        return Stream.of(values())
                .filter(kind -> Pattern.compile(kind.signature, Pattern.DOTALL)
                        .matcher(head)
                        .lookingAt())
                .findFirst()
                .orElse(null);
    }

    /** Returns what such a file is, such as {@code a PDF}. */
    String description() {
        return description;
    }

    /** Returns the media type of an image that agents take, or {@code null} for any other kind. */
    @Nullable
    String imageType() {
        return imageType;
    }
}
