package dev.roomyx.config;

import static java.util.Objects.requireNonNullElse;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.layout.TTLLLayout;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.util.DefaultJoranConfigurator;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.spi.ContextAwareBase;
import org.slf4j.LoggerFactory;

/**
 * Keeps the log off stdout, which carries data. Logback finds this class as a service, and uses it in place of its own
 * default, which prints everything to stdout. A program that embeds roomyx and has a {@code logback.xml} keeps that.
 */
public final class StderrLogging extends ContextAwareBase implements Configurator {
    private static final String STDERR = "System.err";

    /** Tomcat logs through the JDK, which forgets the level of a logger that nobody holds. */
    private static final java.util.logging.Logger TOMCAT = java.util.logging.Logger.getLogger("org.apache");

    /** Lets through roomyx's warnings and the libraries' errors, or with {@code ROOMYX_DEBUG} much more. */
    @Override
    public ExecutionStatus configure(LoggerContext loggers) {
        DefaultJoranConfigurator usersOwn = new DefaultJoranConfigurator();
        usersOwn.setContext(loggers);
        if (usersOwn.configure(loggers) == ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY) {
            return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
        }
        Logger root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
        root.addAppender(stderrAppender(loggers));
        if (requireNonNullElse(System.getenv("ROOMYX_DEBUG"), "").isEmpty()) {
            root.setLevel(Level.ERROR);
            loggers.getLogger("dev.roomyx").setLevel(Level.WARN);
            // A failure to start is reported by the command, in its own words.
            loggers.getLogger("org.springframework.boot").setLevel(Level.OFF);
            TOMCAT.setLevel(java.util.logging.Level.SEVERE);
        } else {
            root.setLevel(Level.INFO);
            loggers.getLogger("dev.roomyx").setLevel(Level.DEBUG);
        }
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    private static ConsoleAppender<ILoggingEvent> stderrAppender(LoggerContext loggers) {
        TTLLLayout layout = new TTLLLayout();
        layout.setContext(loggers);
        layout.start();
        LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
        encoder.setContext(loggers);
        encoder.setLayout(layout);
        encoder.start();
        ConsoleAppender<ILoggingEvent> appender = new ConsoleAppender<>();
        appender.setContext(loggers);
        appender.setTarget(STDERR);
        appender.setEncoder(encoder);
        appender.start();
        return appender;
    }

    /** Once Boot has set logging up from its properties, points its console at stderr. Boot has no property for that. */
    static void moveBootsConsoleToStderr() {
        TOMCAT.setLevel(null);
        if (LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME) instanceof Logger root
                && root.getAppender("CONSOLE") instanceof ConsoleAppender<?> console) {
            console.stop();
            console.setTarget(STDERR);
            console.start();
        }
    }

    /** For a start that has no profile of roomyx's, whose {@code application.yml} would otherwise do this. */
    static void silenceBootsFailureReport() {
        if (LoggerFactory.getLogger("org.springframework.boot.SpringApplication") instanceof Logger boot) {
            boot.setLevel(Level.OFF);
        }
    }
}
