package dev.roomyx.cli;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Command;

/** A {@code @Command} method and its slots. Its class has one constructor, which takes the {@link Invocation}. */
final class CommandSpec {
    private final Method method;
    private final Command command;

    CommandSpec(Method method, Command command) {
        this.method = method;
        this.command = command;
    }

    List<String> words() {
        return List.of(command.name());
    }

    String name() {
        return String.join(" ", command.name());
    }

    String description() {
        return command.description();
    }

    String help() {
        return command.help();
    }

    boolean isHidden() {
        return command.hidden();
    }

    List<Slot> slots() {
        List<Slot> slots = new ArrayList<>();
        collect(method, slots);
        return slots;
    }

    private static void collect(Executable executable, List<Slot> slots) {
        for (Parameter parameter : executable.getParameters()) {
            Slot slot = Slot.of(parameter);
            if (slot != null) {
                slots.add(slot);
            } else {
                collect(parameter.getType().getDeclaredConstructors()[0], slots);
            }
        }
    }

    /** Runs the command with one value for each slot, in order. Returns its exit code. */
    int run(Invocation invocation, Iterator<@Nullable Object> values) {
        try {
            Object target = method.getDeclaringClass()
                    .getDeclaredConstructor(Invocation.class)
                    .newInstance(invocation);
            return method.invoke(target, arguments(method, values)) instanceof Integer code ? code : 0;
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }

    private static @Nullable Object[] arguments(Executable executable, Iterator<@Nullable Object> values)
            throws ReflectiveOperationException {
        Parameter[] parameters = executable.getParameters();
        @Nullable Object[] arguments = new Object[parameters.length];
        for (int i = 0; i < parameters.length; i++) {
            if (Slot.of(parameters[i]) != null) {
                arguments[i] = values.next();
            } else {
                Constructor<?> group = parameters[i].getType().getDeclaredConstructors()[0];
                arguments[i] = group.newInstance(arguments(group, values));
            }
        }
        return arguments;
    }
}
