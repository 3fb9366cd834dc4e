package dev.roomyx.cli.binding;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.run.history.KnownRoom;
import dev.roomyx.text.DidYouMean;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Binds the words after a command's name to its parameters. An instance is good for one call.
 *
 * <p>Spring Shell's own runner cannot do this: it joins the words and splits them again, which cuts
 * {@code --goal "two words"} to {@code two}, and it ignores unknown flags.
 */
public final class ArgumentBinder {
    private final List<ParameterSpec> parameters;
    private final Map<String, ParameterSpec> flags = new LinkedHashMap<>();
    private final Deque<ParameterSpec> positionals = new ArrayDeque<>();
    private final Map<ParameterSpec, List<String>> typedValues = new HashMap<>();

    public ArgumentBinder(List<ParameterSpec> parameters) {
        this.parameters = parameters;
        for (ParameterSpec parameter : parameters) {
            typedValues.put(parameter, new ArrayList<>());
            if (parameter.isPositional()) {
                positionals.add(parameter);
            } else {
                flags.put(parameter.name(), parameter);
            }
        }
    }

    /** Whether {@code --help} or {@code -h} is among the words, before any {@code --}. */
    public static boolean asksForHelp(List<String> words) {
        List<String> beforeEnd = words.contains("--") ? words.subList(0, words.indexOf("--")) : words;
        return beforeEnd.contains("--help") || beforeEnd.contains("-h");
    }

    /** Whether a request for help stands where a flag's value should, as in {@code --body -h}. */
    public boolean mistakesHelpForValue(List<String> words) {
        for (int i = 1; i < words.size(); i++) {
            ParameterSpec before = flags.get(words.get(i - 1));
            if (before != null && !before.isSwitch() && asksForHelp(words.subList(i, i + 1))) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns one value for each parameter, in order. A flag takes its value as {@code --flag value} or
     * {@code --flag=value}, and every word after {@code --} is positional.
     *
     * @throws RoomyxException if a word fits no parameter, or a value is missing, empty or of the wrong type
     */
    public List<@Nullable Object> bind(List<String> words, CommandEnvironment environment) {
        Deque<String> rest = new ArrayDeque<>(words);
        boolean flagsEnded = false;
        while (!rest.isEmpty()) {
            String word = rest.remove();
            if (flagsEnded || !looksLikeFlag(word)) {
                if (positionals.isEmpty()) {
                    throw new RoomyxException(
                            "Unexpected argument \"" + word + "\". Put quotes around a value that has spaces.");
                }
                addValue(positionals.element().takesTheRest() ? positionals.element() : positionals.remove(), word);
            } else if (word.equals("--")) {
                flagsEnded = true;
            } else {
                readFlag(word, rest);
            }
        }
        for (ParameterSpec parameter : parameters) {
            resolveRoomName(parameter, environment);
        }
        List<@Nullable Object> values = new ArrayList<>();
        for (ParameterSpec parameter : parameters) {
            values.add(parameter.convert(requireNonNull(typedValues.get(parameter)), environment));
        }
        return values;
    }

    /** Replaces the name of a room by the path of its log, and gives the command that room's registry if it has none. */
    private void resolveRoomName(ParameterSpec parameter, CommandEnvironment environment) {
        RoomNameResolver resolver = parameter.roomResolver();
        String name = lastValueOf(parameter);
        if (resolver == null || name == null || RoomNameResolver.isPath(name, environment)) {
            return;
        }
        ParameterSpec registryFlag = flags.get("--registry");
        String registry = registryFlag == null ? null : lastValueOf(registryFlag);
        KnownRoom room = resolver.find(name, registry == null ? null : environment.resolve(registry), environment);
        if (room == null) {
            return;
        }
        addValue(parameter, room.log().toString());
        if (registryFlag != null && registry == null && resolver.bringsItsRegistry()) {
            addValue(registryFlag, room.registry().toString());
        }
    }

    private @Nullable String lastValueOf(ParameterSpec parameter) {
        List<String> typed = requireNonNull(typedValues.get(parameter));
        return typed.isEmpty() ? null : typed.get(typed.size() - 1);
    }

    /** Returns the parameter whose value the word after these would be, or {@code null} if there is none. */
    public @Nullable ParameterSpec parameterAfter(List<String> words) {
        ParameterSpec awaitsValue = null;
        for (String word : words) {
            ParameterSpec flag = flags.get(word);
            boolean isPositional = awaitsValue == null && !looksLikeFlag(word);
            if (isPositional && !positionals.isEmpty() && !positionals.element().takesTheRest()) {
                positionals.remove();
            }
            awaitsValue = flag == null || flag.isSwitch() ? null : flag;
        }
        return awaitsValue != null ? awaitsValue : positionals.peek();
    }

    private static boolean looksLikeFlag(String word) {
        return word.startsWith("--")
                || (word.length() == 2 && word.charAt(0) == '-' && Character.isLetter(word.charAt(1)));
    }

    private void readFlag(String word, Deque<String> rest) {
        String name = nameIn(word);
        ParameterSpec flag = flags.get(name);
        if (flag == null) {
            throw new RoomyxException("Unknown flag " + name + "." + DidYouMean.suggestion(name, flags.keySet()));
        }
        if (name.length() < word.length()) {
            addValue(flag, word.substring(name.length() + 1));
        } else if (flag.isSwitch()) {
            addValue(flag, "true");
        } else if (rest.isEmpty()
                || flags.containsKey(nameIn(rest.element()))
                || asksForHelp(List.of(rest.element()))) {
            throw new RoomyxException(
                    name + " needs a value. For one that is also a flag, write " + name + "=<value>.");
        } else {
            addValue(flag, rest.remove());
        }
    }

    private static String nameIn(String word) {
        int equals = word.indexOf('=');
        return equals < 0 ? word : word.substring(0, equals);
    }

    private void addValue(ParameterSpec parameter, String value) {
        if (value.isEmpty()) {
            throw new RoomyxException(parameter.name() + " cannot be empty.");
        }
        requireNonNull(typedValues.get(parameter)).add(value);
    }
}
