package dev.roomyx.mcp;

import static java.util.Objects.requireNonNull;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementServerProperties;
import org.springframework.boot.web.server.ConfigurableWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * Guards Actuator where {@code management.server.port} gives it a server of its own. Boot would otherwise open that port to
 * every machine, and without the application's filters.
 */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
@Conditional(ActuatorPortConfiguration.InActuatorsOwnContext.class)
class ActuatorPortConfiguration {
    @Bean
    FilterRegistrationBean<RequestGuard> actuatorGuard(RequestGuard guard) {
        FilterRegistrationBean<RequestGuard> registration = new FilterRegistrationBean<>(guard);
        registration.setOrder(guard.getOrder());
        return registration;
    }

    @Bean
    WebServerFactoryCustomizer<ConfigurableWebServerFactory> actuatorAddress(
            ManagementServerProperties actuator, ServerProperties server) {
        return factory ->
                factory.setAddress(actuator.getAddress() != null ? actuator.getAddress() : server.getAddress());
    }

    /** Component scanning finds this class too, and so does a Spring program that has roomyx on its class path. */
    static class InActuatorsOwnContext implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            return requireNonNull(context.getBeanFactory()).getParentBeanFactory() instanceof ListableBeanFactory parent
                    && parent.getBeanNamesForType(RequestGuard.class).length > 0;
        }
    }
}
