package dev.roomyx.mcp;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetAddress;
import java.util.List;
import org.apache.coyote.http11.AbstractHttp11Protocol;
import org.apache.tomcat.util.threads.VirtualThreadExecutor;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.Shutdown;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.support.DefaultLifecycleProcessor;
import org.springframework.core.Ordered;

/** What every HTTP profile shares. It uses no auto-configuration, which would double the time to the first answer. */
@Configuration(proxyBeanMethods = false)
class McpHttpConfiguration {
    @Bean
    TomcatServletWebServerFactory webServer(HttpOptions options, InetAddress address) {
        TomcatServletWebServerFactory tomcat = new TomcatServletWebServerFactory(options.port());
        tomcat.setAddress(address);
        tomcat.setShutdown(Shutdown.GRACEFUL);
        tomcat.getSettings().getJsp().setRegistered(false);
        tomcat.addConnectorCustomizers(connector -> tune((AbstractHttp11Protocol<?>) connector.getProtocolHandler()));
        return tomcat;
    }

    private static void tune(AbstractHttp11Protocol<?> http) {
        // Each call that waits has a thread. The rest keep health and reads quick.
        http.setMaxThreads(LongPollLimiter.LIMIT + 100);
        http.setMinSpareThreads(2);
        http.setAcceptCount(1_000);
        http.setMaxKeepAliveRequests(-1);
        // Lets a caller that sends too much finish, and so read the refusal.
        http.setMaxSwallowSize(64 << 20);
        if (Runtime.version().feature() >= 24) {
            http.setExecutor(new VirtualThreadExecutor("tomcat-handler-"));
        }
    }

    @Bean
    DefaultLifecycleProcessor lifecycleProcessor() {
        DefaultLifecycleProcessor processor = new DefaultLifecycleProcessor();
        processor.setTimeoutPerShutdownPhase(1_000);
        return processor;
    }

    @Bean
    ServletRegistrationBean<McpServlet> mcpServlet(McpRoutes routes) {
        return new ServletRegistrationBean<>(new McpServlet(routes), "/mcp/*");
    }

    @Bean
    ServletRegistrationBean<ActuatorServlet> actuatorServlet() {
        return new ServletRegistrationBean<>(new ActuatorServlet(), "/");
    }

    @Bean
    FilterRegistrationBean<RequestGuard> requestGuard(HttpOptions options, McpRoutes routes) {
        FilterRegistrationBean<RequestGuard> guard = new FilterRegistrationBean<>(new RequestGuard(options, routes));
        guard.setOrder(Ordered.HIGHEST_PRECEDENCE);
        return guard;
    }

    @Bean
    PrometheusMeterRegistry meters(List<MeterBinder> gauges) {
        PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        gauges.forEach(gauge -> gauge.bindTo(meters));
        return meters;
    }

    @Bean
    LongPollLimiter waitingCalls() {
        return new LongPollLimiter();
    }

    @Bean
    MeterBinder waitingCallsGauge(LongPollLimiter calls) {
        return meters -> Gauge.builder("roomyx.calls.waiting", calls::count)
                .description("Tool calls that are waiting")
                .register(meters);
    }
}
