package dev.roomyx.cli.binding;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.Numbers;
import dev.roomyx.workspace.CommandEnvironment;
import java.lang.reflect.Executable;
import java.lang.reflect.Parameter;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Option;

/**
 * A flag or a positional argument of a command. A flag is named after its Java parameter, so that {@code inReplyTo}
 * becomes {@code --in-reply-to}.
 */
public final class ParameterSpec {
    /** As the {@code defaultValue} of an {@code @Argument}, this lets it be left out. It is then {@code null}. */
    public static final String OPTIONAL = "<none>";

    private final Class<?> declaringClass;
    private final String name;
    private final String description;
    private final Class<?> type;
    private final boolean positional;
    private final boolean required;
    private final ClassFileAnnotations.@Nullable Values logOrId;

    private ParameterSpec(
            Class<?> declaringClass,
            String name,
            String description,
            Class<?> type,
            boolean positional,
            boolean required,
            ClassFileAnnotations.@Nullable Values logOrId) {
        this.declaringClass = declaringClass;
        this.name = name;
        this.description = description;
        this.type = type;
        this.positional = positional;
        this.required = required;
        this.logOrId = logOrId;
    }

    /**
     * Reads a parameter's {@code @Option} or {@code @Argument}. Returns {@code null} if it has neither, as for a record
     * that groups several.
     */
    public static @Nullable ParameterSpec of(Executable executable, int index) {
        Parameter parameter = executable.getParameters()[index];
        ClassFileAnnotations.Values logOrId = ClassFileAnnotations.on(executable, index, LogOrId.class);
        ClassFileAnnotations.Values option = ClassFileAnnotations.on(executable, index, Option.class);
        if (option != null) {
            String name = option.text("longName").isEmpty() ? hyphenated(parameter.getName()) : option.text("longName");
            return new ParameterSpec(
                    executable.getDeclaringClass(),
                    "--" + name,
                    option.text("description"),
                    parameter.getType(),
                    false,
                    option.isTrue("required"),
                    logOrId);
        }
        ClassFileAnnotations.Values argument = ClassFileAnnotations.on(executable, index, Argument.class);
        if (argument == null) {
            return null;
        }
        String name = "<" + parameter.getName() + ">";
        boolean required = !argument.text("defaultValue").equals(OPTIONAL);
        return new ParameterSpec(
                executable.getDeclaringClass(),
                name,
                argument.text("description"),
                parameter.getType(),
                true,
                required,
                logOrId);
    }

    private static String hyphenated(String camelCase) {
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < camelCase.length(); i++) {
            char c = camelCase.charAt(i);
            if (Character.isUpperCase(c)) {
                name.append('-');
            }
            name.append(Character.toLowerCase(c));
        }
        return name.toString();
    }

    /** Such as {@code --goal} or {@code <log>}. */
    public String name() {
        return name;
    }

    public String description() {
        return description;
    }

    /** Whether it belongs to a record of {@link SharedFlags}. */
    public boolean isShared() {
        return ClassFileAnnotations.on(declaringClass, SharedFlags.class) != null;
    }

    /** The heading of its {@link SharedFlags}. Empty if it has none. */
    public String heading() {
        ClassFileAnnotations.Values shared = ClassFileAnnotations.on(declaringClass, SharedFlags.class);
        return shared == null ? "" : shared.text("heading");
    }

    public boolean isPositional() {
        return positional;
    }

    public boolean isRequired() {
        return required;
    }

    /** Returns what finds the room that is named, or {@code null} if this parameter is no {@link LogOrId}. */
    @Nullable
    RoomNameResolver roomResolver() {
        return logOrId == null ? null : new RoomNameResolver(logOrId);
    }

    /** Whether this parameter is a {@link LogOrId}. */
    public boolean takesARoom() {
        return logOrId != null;
    }

    /** Whether this is a boolean flag, which needs no value. */
    public boolean isSwitch() {
        return type == boolean.class;
    }

    /** As the help shows it, such as {@code --since <n>}. */
    public String usage() {
        if (takesTheRest()) {
            return name + "...";
        }
        if (positional || isSwitch()) {
            return name;
        }
        if (takesARoom()) {
            return name + " <room>";
        }
        if (type == Path.class) {
            return name + " <path>";
        }
        if (Number.class.isAssignableFrom(type)) {
            return name + " <n>";
        }
        return name + " <text>";
    }

    /**
     * Converts what was typed for this parameter to its Java type. If a flag was repeated, a list gets every value and
     * any other type the last. A flag that was not given is {@code null}, false or an empty list.
     */
    @Nullable
    Object convert(List<String> typed, CommandEnvironment environment) {
        if (typed.isEmpty() && required) {
            throw new RoomyxException(name + " is required.");
        }
        if (type == List.class) {
            return typed;
        }
        if (typed.isEmpty()) {
            return isSwitch() ? Boolean.FALSE : null;
        }
        String text = typed.get(typed.size() - 1);
        if (isSwitch()) {
            if (!text.equals("true") && !text.equals("false")) {
                throw new RoomyxException(name + " is a switch: it takes no value but true or false.");
            }
            return Boolean.valueOf(text);
        }
        if (type == Long.class) {
            return Numbers.parseWhole(name, text);
        }
        if (type == Double.class) {
            return Numbers.parse(name, text);
        }
        return type == Path.class ? environment.resolve(text) : text;
    }

    /** Whether it is a positional that takes all the remaining words. */
    boolean takesTheRest() {
        return positional && type == List.class;
    }
}
