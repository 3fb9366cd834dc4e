package dev.roomyx.cli.binding;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a record of flags that many commands take. The help lists them last, and the command reference only once. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface SharedFlags {
    /** The heading under which the help lists them. Without one they stand among the command's other flags. */
    String heading() default "";
}
