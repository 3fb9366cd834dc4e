package dev.roomyx.error;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A failure that a user can cause or mend, such as a missing file or a wrong flag. Its message says what happened,
 * where and what to do, and is all that the user is shown. Any other exception from roomyx is a defect.
 */
public class RoomyxException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    /** Creates a failure with a message in whole sentences. */
    public RoomyxException(String message) {
        super(message);
    }

    /** Creates a failure with a message in whole sentences, and the cause, which the user is not shown. */
    public RoomyxException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Returns a failure of a file operation, worded as {@code Cannot <verb> <path>: <reason>.} */
    public static RoomyxException cannot(String verb, Path path, IOException cause) {
        return new RoomyxException("Cannot " + verb + " " + path + ": " + reason(cause) + ".", cause);
    }

    /**
     * Returns the cause of an I/O failure in a few words, such as {@code permission denied}. The JDK often leaves that
     * to the exception's type.
     */
    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or directory";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof FileAlreadyExistsException existing) {
            return existing.getFile() + " already exists";
        }
        String reason = failure instanceof FileSystemException file ? file.getReason() : failure.getMessage();
        return reason != null ? reason : failure.getClass().getSimpleName();
    }

    /** Returns the message for the user, which is never {@code null}. */
    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
