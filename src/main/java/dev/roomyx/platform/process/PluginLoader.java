package dev.roomyx.platform.process;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.InvalidJsonException;
import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds providers with {@link ServiceLoader}: the built-in ones, and those in the jars of a folder. */
public final class PluginLoader {
    private final Path folder;
    private final ClassLoader loader;

    /** Creates a loader for the jars that are in the folder now. A missing folder counts as empty. */
    public PluginLoader(Path folder) {
        this.folder = folder;
        File[] jars =
                requireNonNullElse(folder.toFile().listFiles((directory, name) -> name.endsWith(".jar")), new File[0]);
        this.loader = new URLClassLoader(
                Stream.of(jars).sorted().map(PluginLoader::url).toArray(URL[]::new),
                PluginLoader.class.getClassLoader());
    }

    private static URL url(File jar) {
        try {
            return jar.toURI().toURL();
        } catch (MalformedURLException e) {
            throw new IllegalStateException(e);
        }
    }

    /**
     * Returns the provider with an id.
     *
     * @param id gives a provider's id
     * @param ref the id that a config names, such as {@code builtin:codex}
     * @throws InvalidJsonException if there is none, with a clause that lists the choices
     * @throws RoomyxException if a jar cannot be loaded
     */
    public <P> P find(Class<P> type, Function<P, String> id, String ref) {
        if (ref.startsWith("npm:")) {
            throw new InvalidJsonException(
                    "the provider " + ref + " is an npm package, which roomyx cannot load. Put a provider's jar in "
                            + folder + " and name it plugin:<name>");
        }
        try {
            List<P> providers = ServiceLoader.load(type, loader).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();
            for (P provider : providers) {
                if (id.apply(provider).equals(ref)) {
                    return provider;
                }
            }
            String choices = providers.stream().map(id).collect(joining(", "));
            throw new InvalidJsonException("the provider \"" + ref + "\" is unknown; use one of " + choices);
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new RoomyxException("A jar in " + folder + " cannot be loaded: " + e.getMessage(), e);
        }
    }
}
