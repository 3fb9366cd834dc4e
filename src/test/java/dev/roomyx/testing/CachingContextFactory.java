package dev.roomyx.testing;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.boot.ApplicationContextFactory;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.web.server.servlet.context.AnnotationConfigServletWebServerApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.io.Resource;

/**
 * Makes the context of each server that a test starts in its own JVM. Spring forgets what it has read about classes once a
 * context is up, since a program starts only one. The tests start hundreds, so these contexts share that knowledge. They share
 * no bean. {@code META-INF/spring.factories} names this class.
 */
@Order(Ordered.HIGHEST_PRECEDENCE)
public final class CachingContextFactory implements ApplicationContextFactory {
    private static final Map<String, Resource[]> CLASS_FILES_BY_PATTERN = new ConcurrentHashMap<>();
    private static final Map<Class<?>, Map<Resource, ?>> RESOURCE_CACHES = new ConcurrentHashMap<>();

    @Override
    public ConfigurableApplicationContext create(WebApplicationType type) {
        return type == WebApplicationType.SERVLET ? new CachingContext() : null;
    }

    private static final class CachingContext extends AnnotationConfigServletWebServerApplicationContext {
        @Override
        public Resource[] getResources(String pattern) throws IOException {
            if (!pattern.startsWith("classpath*:dev/roomyx/")) {
                return super.getResources(pattern);
            }
            if (!CLASS_FILES_BY_PATTERN.containsKey(pattern)) {
                CLASS_FILES_BY_PATTERN.put(pattern, super.getResources(pattern));
            }
            return CLASS_FILES_BY_PATTERN.get(pattern);
        }

        @Override
        @SuppressWarnings("unchecked")
        public <T> Map<Resource, T> getResourceCache(Class<T> valueType) {
            return (Map<Resource, T>) RESOURCE_CACHES.computeIfAbsent(valueType, type -> new LastingCache<T>());
        }

        @Override
        protected void resetCommonCaches() {
            // The next context needs the same reflection and annotation data.
        }
    }

    private static final class LastingCache<T> extends ConcurrentHashMap<Resource, T> {
        @Override
        public void clear() {
            // Boot calls this after each start.
        }
    }
}
