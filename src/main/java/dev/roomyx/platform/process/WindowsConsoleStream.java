package dev.roomyx.platform.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.Arrays;
import org.jline.nativ.Kernel32;
import org.jline.utils.WriterOutputStream;

/**
 * Takes UTF-8 for stdout or stderr on Windows. A file or a pipe gets those bytes. A console would read them in its own code
 * page, so it is given the characters. That needs JLine's native library, which is loaded at the first byte that is not ASCII.
 */
final class WindowsConsoleStream extends OutputStream {
    private final FileDescriptor descriptor;
    private OutputStream target;
    private boolean targetIsChosen;

    WindowsConsoleStream(FileDescriptor descriptor) {
        this.descriptor = descriptor;
        this.target = new FileOutputStream(descriptor);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        for (int i = offset; !targetIsChosen && i < offset + length; i++) {
            if (bytes[i] < 0) {
                chooseTarget();
            }
        }
        target.write(bytes, offset, length);
        target.flush();
    }

    private void chooseTarget() {
        targetIsChosen = true;
        try {
            long handle = Kernel32.GetStdHandle(
                    descriptor.equals(FileDescriptor.out) ? Kernel32.STD_OUTPUT_HANDLE : Kernel32.STD_ERROR_HANDLE);
            if (Kernel32.GetConsoleMode(handle, new int[1]) != 0) {
                target = new WriterOutputStream(new ConsoleWriter(handle), UTF_8);
            }
        } catch (LinkageError noNativeLibrary) {
            // The bytes are still right for a file, a pipe, and a console whose code page is UTF-8.
        }
    }

    private static final class ConsoleWriter extends Writer {
        private final long handle;

        ConsoleWriter(long handle) {
            this.handle = handle;
        }

        @Override
        public void write(char[] text, int offset, int length) throws IOException {
            char[] part = Arrays.copyOfRange(text, offset, offset + length);
            if (Kernel32.WriteConsoleW(handle, part, length, new int[1], 0) == 0) {
                throw new IOException("the console cannot be written");
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
