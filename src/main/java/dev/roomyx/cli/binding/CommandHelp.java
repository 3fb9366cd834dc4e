package dev.roomyx.cli.binding;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Says what a command's help shows first. It stands beside the method's {@code @Command}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface CommandHelp {
    /** Whole command lines, each of at most 78 characters. */
    String[] examples() default {};

    /** The flags that most people need, in order, such as {@code --agent}. By default, all that are not {@link SharedFlags}. */
    String[] commonFlags() default {};
}
