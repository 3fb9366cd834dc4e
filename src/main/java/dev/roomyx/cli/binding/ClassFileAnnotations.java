package dev.roomyx.cli.binding;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.asm.AnnotationVisitor;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.SpringAsmInfo;

/**
 * Reads the annotations on a class, its methods and their parameters from its class file.
 *
 * <p>Reflection would generate a proxy class for each type of annotation. A class-data archive cannot hold those, and
 * generating them takes a quarter of a one-shot command's time.
 */
public final class ClassFileAnnotations {
    private static final int API = SpringAsmInfo.ASM_VERSION;
    /** The parameter index that stands for the method itself. */
    private static final int METHOD = -1;

    private static final ClassValue<ClassFileAnnotations> BY_CLASS = new ClassValue<>() {
        @Override
        protected ClassFileAnnotations computeValue(Class<?> type) {
            return new ClassFileAnnotations(type);
        }
    };

    private final Map<String, Values> byElement = new HashMap<>();

    private ClassFileAnnotations(Class<?> type) {
        String resource = type.getName().replace('.', '/') + ".class";
        // Asking the module skips the parent loaders, which would first open the JDK's own image.
        try (InputStream classFile = type.getModule().getResourceAsStream(resource)) {
            new ClassReader(classFile).accept(classVisitor(), ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ClassVisitor classVisitor() {
        return new ClassVisitor(API) {
            @Override
            public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
                Values values = new Values();
                byElement.put(descriptor, values);
                return values;
            }

            @Override
            public MethodVisitor visitMethod(
                    int access,
                    String name,
                    String descriptor,
                    @Nullable String signature,
                    String @Nullable [] exceptions) {
                return methodVisitor(name);
            }
        };
    }

    private MethodVisitor methodVisitor(String method) {
        return new MethodVisitor(API) {
            @Override
            public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
                return visitParameterAnnotation(METHOD, descriptor, visible);
            }

            @Override
            public AnnotationVisitor visitParameterAnnotation(int parameter, String descriptor, boolean visible) {
                Values values = new Values();
                byElement.put(method + " " + parameter + " " + descriptor, values);
                return values;
            }
        };
    }

    /** The annotation of this type on a class, or {@code null} if it has none. */
    static @Nullable Values on(Class<?> annotated, Class<? extends Annotation> type) {
        return BY_CLASS.get(annotated).byElement.get(type.descriptorString());
    }

    /** The annotation of this type on a method, or {@code null} if it has none. The method must not be overloaded. */
    public static @Nullable Values on(Method method, Class<? extends Annotation> type) {
        return on(method, METHOD, type);
    }

    /** The annotation of this type on a parameter of a method or constructor, or {@code null} if it has none. */
    public static @Nullable Values on(Executable executable, int parameter, Class<? extends Annotation> type) {
        String method = executable instanceof Method ? executable.getName() : "<init>";
        return BY_CLASS.get(executable.getDeclaringClass())
                .byElement
                .get(method + " " + parameter + " " + type.descriptorString());
    }

    /**
     * The attributes that one annotation sets explicitly, as text. Defaults are not in the class file, and so are
     * absent.
     */
    public static final class Values extends AnnotationVisitor {
        private final Map<String, List<String>> byName = new HashMap<>();
        private String currentArray = "";

        private Values() {
            super(API);
        }

        @Override
        public void visit(@Nullable String name, Object value) {
            byName.computeIfAbsent(name != null ? name : currentArray, key -> new ArrayList<>())
                    .add(value.toString());
        }

        @Override
        public AnnotationVisitor visitArray(String name) {
            currentArray = name;
            return this;
        }

        List<String> list(String name) {
            return byName.getOrDefault(name, List.of());
        }

        /** An attribute's value, with an array's elements joined by spaces. Empty if it is not set. */
        String text(String name) {
            return String.join(" ", list(name));
        }

        boolean isTrue(String name) {
            return text(name).equals("true");
        }
    }
}
