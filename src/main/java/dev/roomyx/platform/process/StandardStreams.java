package dev.roomyx.platform.process;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** This process's standard streams, which carry UTF-8 on every system. */
public final class StandardStreams {
    private StandardStreams() {}

    /** Returns stdout, without a buffer. */
    public static OutputStream output() {
        return open(FileDescriptor.out);
    }

    /** Returns stderr, without a buffer. */
    public static OutputStream error() {
        return open(FileDescriptor.err);
    }

    private static OutputStream open(FileDescriptor descriptor) {
        return OperatingSystem.isWindows() ? new WindowsConsoleStream(descriptor) : new FileOutputStream(descriptor);
    }

    /** Returns whether stdin is known to be a terminal, whatever stdout is. Only Linux tells that cheaply. */
    public static boolean inputIsTerminal() {
        try {
            return OperatingSystem.current() == OperatingSystem.UNIX
                    && Path.of("/dev/stdin").toRealPath().startsWith("/dev/pts");
        } catch (IOException notAFile) {
            return false;
        }
    }
}
