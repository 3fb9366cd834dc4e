package dev.roomyx.mcp;

import dev.roomyx.boot.ProfileContext;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ApplicationContext;
import org.springframework.web.context.WebApplicationContext;
import org.springframework.web.context.support.GenericWebApplicationContext;
import org.springframework.web.servlet.DispatcherServlet;

/** Serves health and metrics from a child context, which starts with the first request for them. Most servers never get one. */
final class ActuatorServlet extends DispatcherServlet {
    private static final long serialVersionUID = 1L;

    @Override
    protected WebApplicationContext createWebApplicationContext(@Nullable ApplicationContext parent) {
        GenericWebApplicationContext context = new GenericWebApplicationContext(getServletContext());
        context.setParent(parent);
        new ProfileContext("actuator", WebApplicationType.SERVLET, ActuatorConfiguration.class)
                .in(context)
                .with(this)
                .set("spring.web.resources.add-mappings", false)
                .set("management.endpoints.web.exposure.include", "health,metrics,prometheus")
                .set("management.endpoints.web.discovery.enabled", false)
                .set("management.endpoint.health.group.readiness.include", "readinessState,tools")
                .start();
        return context;
    }
}
