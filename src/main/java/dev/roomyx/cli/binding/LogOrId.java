package dev.roomyx.cli.binding;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a flag or an argument that takes a room: the path of its log, or any name that {@link
 * dev.roomyx.run.history.RoomFinder} knows. The command gets the path, and the room's registry unless it was given one.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface LogOrId {
    /** Whether the command only takes something from the room, and so keeps its own registry. */
    boolean isSource() default false;

    /** Whether {@code last} is the last review, and not the last room of any kind. */
    boolean isReview() default false;

    /** Whether the room's log may have been removed. */
    boolean mayBeGone() default false;
}
