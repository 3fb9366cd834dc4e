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

/** A flag or a positional argument of a command. A flag is named after its parameter, as {@code inReplyTo} is {@code --in-reply-to}. */
public final class ParameterSpec {
    private final String name;
    private final String description;
    private final Class<?> type;
    private final boolean positional;
    private final boolean required;

    private ParameterSpec(String name, String description, Class<?> type, boolean positional, boolean required) {
        this.name = name;
        this.description = description;
        this.type = type;
        this.positional = positional;
        this.required = required;
    }

    /** The slot that a parameter declares; {@code null} for a record that groups several. */
    public static @Nullable ParameterSpec of(Executable executable, int index) {
        Parameter parameter = executable.getParameters()[index];
        ClassFileAnnotations.Values option = ClassFileAnnotations.on(executable, index, Option.class);
        if (option != null) {
            String name = option.text("longName").isEmpty() ? hyphenated(parameter.getName()) : option.text("longName");
            return new ParameterSpec(
                    "--" + name, option.text("description"), parameter.getType(), false, option.isTrue("required"));
        }
        ClassFileAnnotations.Values argument = ClassFileAnnotations.on(executable, index, Argument.class);
        return argument == null
                ? null
                : new ParameterSpec(
                        "<" + parameter.getName() + ">", argument.text("description"), parameter.getType(), true, true);
    }

    private static String hyphenated(String camelCase) {
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < camelCase.length(); i++) {
            char c = camelCase.charAt(i);
            name.append(Character.isUpperCase(c) ? "-" : "").append(Character.toLowerCase(c));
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

    public boolean isPositional() {
        return positional;
    }

    public boolean isRequired() {
        return required;
    }

    public boolean isSwitch() {
        return type == boolean.class;
    }

    /** As the help shows it, such as {@code --since <n>}. */
    public String usage() {
        if (positional || isSwitch()) {
            return name;
        }
        return name + (type == Path.class ? " <path>" : Number.class.isAssignableFrom(type) ? " <n>" : " <text>");
    }

    /** The parameter's value, from what was typed for it. Of repeats the last wins, except in a list. */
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
}
