package dev.roomyx.config;

import dev.roomyx.error.RoomyxException;
import java.net.SocketException;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.config.ConfigDataException;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.Environment;

/** Finds, among the exceptions that Spring wraps around a failed start, the cause that the user can mend. */
final class StartupFailures {
    private StartupFailures() {}

    /** Returns the failure in the user's terms, or as it is if nothing in it is known. */
    static RuntimeException explain(RuntimeException failure, @Nullable Environment environment) {
        String address = environment == null ? "" : environment.getProperty("server.address", "");
        String port = environment == null ? "" : environment.getProperty("server.port", "");
        RuntimeException explained = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof RoomyxException known) {
                return known;
            } else if (cause instanceof UnknownHostException) {
                return new RoomyxException(
                        "Cannot listen on " + address + ":" + port + ": the host is unknown.", failure);
            } else if (cause instanceof SocketException) {
                return new RoomyxException(
                        "Cannot listen on " + address + ":" + port + ": " + cause.getMessage()
                                + ". Choose another port with --port; 0 takes any that is free.",
                        failure);
            } else if (cause instanceof PortInUseException inUse) {
                port = Integer.toString(inUse.getPort());
            } else if (cause instanceof BindException || cause instanceof ConfigDataException) {
                String detail = cause.getCause() == null
                        ? ""
                        : ": "
                                + NestedExceptionUtils.getMostSpecificCause(cause)
                                        .getMessage();
                explained = new RoomyxException(cause.getMessage() + detail, failure);
            }
        }
        return explained;
    }
}
