package dev.roomyx.host.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.core.Context;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.layout.EchoLayout;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.RollingPolicyBase;
import ch.qos.logback.core.rolling.RolloverFailure;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.util.Duration;
import ch.qos.logback.core.util.FileSize;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.platform.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * Logback's rolling file, for a log in the host's folder that only its owner may read. At 5 MiB the file gets the suffix
 * {@code .1}, and replaces the one that had it.
 */
final class PrivateRollingAppender extends RollingFileAppender<String> {
    private final HostRoot root;
    private final String nameInRoot;

    private PrivateRollingAppender(HostRoot root, String nameInRoot) {
        this.root = root;
        this.nameInRoot = nameInRoot;
    }

    /** Opens the file with this name in the host's folder. */
    static PrivateRollingAppender open(Context context, HostRoot root, String name) {
        LayoutWrappingEncoder<String> encoder = new LayoutWrappingEncoder<>();
        encoder.setLayout(new EchoLayout<>());
        encoder.setCharset(UTF_8);
        SizeBasedTriggeringPolicy<String> trigger = new SizeBasedTriggeringPolicy<>();
        trigger.setMaxFileSize(FileSize.valueOf("5 MB"));
        // Logback would check the size only once a minute, in which a program can write much.
        trigger.setCheckIncrement(new Duration(0));
        trigger.start();
        Path file = root.directory().resolve(name);
        PrivateRollingAppender appender = new PrivateRollingAppender(root, name);
        appender.setContext(context);
        appender.setFile(file.toString());
        appender.setEncoder(encoder);
        appender.setTriggeringPolicy(trigger);
        appender.setRollingPolicy(new KeepOnePolicy(file));
        appender.start();
        return appender;
    }

    /** Creates the file first, since Logback would let everyone read it. */
    @Override
    public void openFile(String file) throws IOException {
        try {
            root.touch(nameInRoot);
        } catch (RoomyxException e) {
            throw new IOException(e);
        }
        super.openFile(file);
    }

    /** Logback's own policies read a path as a pattern, and fail on a folder whose name has a percent sign. */
    private static final class KeepOnePolicy extends RollingPolicyBase {
        private final Path file;

        KeepOnePolicy(Path file) {
            this.file = file;
        }

        @Override
        public void rollover() {
            try {
                Files.move(file, FileNames.withSuffix(file, ".1"), StandardCopyOption.REPLACE_EXISTING);
            } catch (IOException e) {
                throw new RolloverFailure("Cannot rename " + file, e);
            }
        }

        @Override
        public String getActiveFileName() {
            return file.toString();
        }
    }
}
