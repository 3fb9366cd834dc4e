package dev.roomyx.cli.binding;

import dev.roomyx.workspace.CommandEnvironment;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes and runs one {@code @Command} method. Its class must have a constructor that takes the
 * {@link CommandEnvironment}. Each of its parameters is an {@code @Option}, an {@code @Argument}, or a record whose
 * components are such parameters.
 */
public final class CommandSpec {
    private final Method method;
    private final ClassFileAnnotations.Values command;

    public CommandSpec(Method method, ClassFileAnnotations.Values command) {
        this.method = method;
        this.command = command;
    }

    /** The words of the command's name, such as {@code room} and {@code new}. */
    public List<String> words() {
        return command.list("name");
    }

    /** The words of the command's name, joined by spaces. */
    public String name() {
        return command.text("name");
    }

    /** The class that has the command's method. */
    public Class<?> declaringClass() {
        return method.getDeclaringClass();
    }

    public String description() {
        return command.text("description");
    }

    public String help() {
        return command.text("help");
    }

    /** See {@link CommandHelp#examples()}. */
    public List<String> examples() {
        return helpAttribute("examples");
    }

    /** See {@link CommandHelp#commonFlags()}. */
    public List<String> commonFlags() {
        return helpAttribute("commonFlags");
    }

    private List<String> helpAttribute(String name) {
        ClassFileAnnotations.Values help = ClassFileAnnotations.on(method, CommandHelp.class);
        return help == null ? List.of() : help.list(name);
    }

    public boolean isHidden() {
        return command.isTrue("hidden");
    }

    /** The command's flags and positional arguments in their declared order, with records expanded. */
    public List<ParameterSpec> parameters() {
        List<ParameterSpec> specs = new ArrayList<>();
        collect(method, specs);
        return specs;
    }

    private static void collect(Executable executable, List<ParameterSpec> specs) {
        for (int i = 0; i < executable.getParameterCount(); i++) {
            ParameterSpec spec = ParameterSpec.of(executable, i);
            if (spec != null) {
                specs.add(spec);
            } else {
                collect(executable.getParameterTypes()[i].getDeclaredConstructors()[0], specs);
            }
        }
    }

    /**
     * Runs the command on a new instance of its class. Whatever unchecked exception it throws is passed on.
     *
     * @param values one value for each of the {@link #parameters()}, as {@link ArgumentBinder#bind} returns them
     * @return the method's result if that is an {@code int}, and otherwise 0
     */
    public int run(CommandEnvironment environment, Iterator<@Nullable Object> values) {
        try {
            Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor(CommandEnvironment.class);
            constructor.setAccessible(true);
            method.setAccessible(true);
            Object target = constructor.newInstance(environment);
            return method.invoke(target, arguments(method, values)) instanceof Integer code ? code : 0;
        } catch (ReflectiveOperationException e) {
            throw unwrap(e);
        }
    }

    /** Binds words to a record of flags, as if the record were a command's only parameter. */
    public static <T> T bindFlags(Class<T> flags, List<String> words, CommandEnvironment environment) {
        Constructor<?> constructor = flags.getDeclaredConstructors()[0];
        List<ParameterSpec> specs = new ArrayList<>();
        collect(constructor, specs);
        Iterator<@Nullable Object> values =
                new ArgumentBinder(specs).bind(words, environment).iterator();
        try {
            return flags.cast(constructor.newInstance(arguments(constructor, values)));
        } catch (ReflectiveOperationException e) {
            throw unwrap(e);
        }
    }

    private static RuntimeException unwrap(ReflectiveOperationException wrapper) {
        if (wrapper.getCause() instanceof Error error) {
            throw error;
        }
        return wrapper.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(wrapper);
    }

    private static @Nullable Object[] arguments(Executable executable, Iterator<@Nullable Object> values)
            throws ReflectiveOperationException {
        Parameter[] parameters = executable.getParameters();
        @Nullable Object[] arguments = new Object[parameters.length];
        for (int i = 0; i < parameters.length; i++) {
            if (ParameterSpec.of(executable, i) != null) {
                arguments[i] = values.next();
            } else {
                Constructor<?> group = parameters[i].getType().getDeclaredConstructors()[0];
                group.setAccessible(true);
                arguments[i] = group.newInstance(arguments(group, values));
            }
        }
        return arguments;
    }
}
