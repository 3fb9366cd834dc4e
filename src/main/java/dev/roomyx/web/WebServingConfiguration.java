package dev.roomyx.web;

import dev.roomyx.config.ForegroundTask;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.mcp.TokenCheck;
import dev.roomyx.web.access.WebSecurityConfiguration;
import dev.roomyx.web.page.WebProfile;
import dev.roomyx.workspace.CommandEnvironment;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Primary;

/** What changes about the {@code management} profile's server when it has pages. */
@WebProfile
@Configuration(proxyBeanMethods = false)
class WebServingConfiguration {

    /** Asks only programs for the project's token. A page has a token of its own, which Spring Security checks. */
    @Bean
    @Primary
    TokenCheck tokenCheckBesidePages(HttpOptions options) {
        String expected = options.token();
        return (request, token) -> !WebSecurityConfiguration.isForPrograms(request)
                || (expected != null && TokenCheck.matches(token, expected));
    }

    @Bean
    @Primary
    ForegroundTask announcePages(WebLinks links, CommandEnvironment environment) {
        return () -> {
            environment.print(links.offer("/"));
            environment.out().flush();
        };
    }
}
