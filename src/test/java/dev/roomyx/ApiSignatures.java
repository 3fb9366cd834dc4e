package dev.roomyx;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Lists what other programs can use of some types, one signature a line. Each line starts with the name of its type.
 * Members that a type inherits from another of ours count as its own.
 */
final class ApiSignatures {
    private static final int MODIFIERS_THAT_BIND =
            Modifier.PUBLIC | Modifier.PROTECTED | Modifier.STATIC | Modifier.ABSTRACT;

    private ApiSignatures() {}

    /** Prints the listing of the types that the arguments name. It needs only them and their libraries on the class path. */
    public static void main(String[] typeNames) {
        of(List.of(typeNames)).forEach(System.out::println);
    }

    /** The signatures of these types and of their nested types. A type that does not exist has none. */
    static SortedSet<String> of(List<String> typeNames) {
        SortedSet<String> lines = new TreeSet<>();
        for (String name : typeNames) {
            try {
                addType(Class.forName(name, false, ApiSignatures.class.getClassLoader()), lines);
            } catch (ClassNotFoundException e) {
                System.err.println("There is no type " + name);
            }
        }
        return lines;
    }

    private static void addType(Class<?> type, Set<String> lines) {
        if (!isVisible(type.getModifiers())) {
            return;
        }
        List<String> signatures = new ArrayList<>(List.of("is " + kindOf(type)));
        signatures.addAll(supertypesOf(type));
        signatures.addAll(membersOf(type));
        signatures.forEach(signature -> lines.add(type.getName() + " " + signature));
        for (Class<?> nested : type.getDeclaredClasses()) {
            addType(nested, lines);
        }
    }

    private static String kindOf(Class<?> type) {
        if (type.isEnum()) {
            return "enum";
        }
        if (type.isRecord()) {
            return "record";
        }
        if (type.isInterface()) {
            return type.isSealed() ? "sealed interface" : "interface";
        }
        return Modifier.isFinal(type.getModifiers()) ? "final class" : "class";
    }

    private static List<String> supertypesOf(Class<?> type) {
        List<String> supertypes = new ArrayList<>();
        Class<?> parent = type.getSuperclass();
        if (parent != null && !List.of(Object.class, Record.class, Enum.class).contains(parent)) {
            supertypes.add("extends " + parent.getName());
        }
        for (Type implemented : type.getGenericInterfaces()) {
            supertypes.add("implements " + implemented.getTypeName());
        }
        return supertypes;
    }

    private static List<String> membersOf(Class<?> type) {
        return Stream.<Member[]>of(
                        type.getDeclaredConstructors(),
                        type.getDeclaredFields(),
                        type.getFields(),
                        type.getDeclaredMethods(),
                        type.getMethods())
                .flatMap(Stream::of)
                .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
                .filter(member -> member.getDeclaringClass().getName().startsWith("dev.roomyx."))
                .map(member -> Modifier.toString(member.getModifiers() & MODIFIERS_THAT_BIND) + " " + describe(member))
                .toList();
    }

    private static String describe(Member member) {
        if (member instanceof Field field) {
            return field.getName() + ": " + field.getGenericType().getTypeName();
        }
        if (member instanceof Method method) {
            return method.getName() + parametersOf(method) + ": "
                    + method.getGenericReturnType().getTypeName() + exceptionsOf(method);
        }
        Constructor<?> constructor = (Constructor<?>) member;
        return "new" + parametersOf(constructor) + exceptionsOf(constructor);
    }

    private static String parametersOf(Executable executable) {
        return "(" + namesOf(executable.getGenericParameterTypes()) + (executable.isVarArgs() ? "...)" : ")");
    }

    private static String exceptionsOf(Executable executable) {
        Type[] thrown = executable.getGenericExceptionTypes();
        return thrown.length == 0 ? "" : " throws " + namesOf(thrown);
    }

    private static String namesOf(Type[] types) {
        return Stream.of(types).map(Type::getTypeName).collect(joining(", "));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }
}
