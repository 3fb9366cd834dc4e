package dev.roomyx.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.text.Resources;
import dev.roomyx.web.page.WebProfile;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;

/**
 * Lets in only a browser that has followed the printed link, and takes a change only from our own page. MCP and Actuator are
 * no pages: they need the project's bearer token, as they do with {@code --require-token}.
 */
@WebProfile
@Configuration(proxyBeanMethods = false)
@EnableWebSecurity
public class WebSecurityConfiguration {
    private static final String CONTENT_POLICY =
            "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'";

    /** Whether a request is for the MCP endpoint or for Actuator. The servlet path covers other spellings of theirs. */
    public static boolean isForPrograms(HttpServletRequest request) {
        return request.getRequestURI().matches("/(mcp|actuator)(/.*)?")
                || request.getServletPath().matches("/(mcp|actuator)(/.*)?");
    }

    @Bean
    SecurityFilterChain pages(HttpSecurity http, WebAccess access) {
        return http.securityMatcher(request -> !isForPrograms(request))
                .authorizeHttpRequests(requests -> requests.dispatcherTypeMatchers(
                                DispatcherType.ASYNC, DispatcherType.ERROR)
                        .permitAll()
                        .requestMatchers("/enter", "/assets/**", "/webjars/**")
                        .permitAll()
                        .anyRequest()
                        .access((nobody, context) ->
                                new AuthorizationDecision(access.hasValidCookie(context.getRequest())
                                        && isReadOrFromOwnPage(context.getRequest()))))
                .csrf(csrf -> csrf.csrfTokenRepository(new DerivedCsrfTokens(access)))
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .requestCache(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .headers(headers -> headers.contentSecurityPolicy(policy -> policy.policyDirectives(CONTENT_POLICY))
                        .referrerPolicy(policy -> policy.policy(ReferrerPolicy.SAME_ORIGIN)))
                .exceptionHandling(failures -> failures.authenticationEntryPoint(
                                (request, response, cause) -> refuse(access, request, response))
                        .accessDeniedHandler((request, response, cause) -> refuse(access, request, response)))
                .build();
    }

    private static boolean isReadOrFromOwnPage(HttpServletRequest request) {
        return List.of("GET", "HEAD").contains(request.getMethod())
                || ("http://" + request.getHeader(HttpHeaders.HOST)).equals(request.getHeader(HttpHeaders.ORIGIN));
    }

    private static void refuse(WebAccess access, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        boolean admitted = access.hasValidCookie(request);
        boolean wholePage = request.getMethod().equals("GET") && request.getHeader("HX-Request") == null;
        String sentence = admitted
                ? "This change did not come from roomyx's own page. Reload the page, and try again."
                : "This browser is not let in. Open the link that roomyx web has printed.";
        response.setStatus(admitted ? HttpServletResponse.SC_FORBIDDEN : HttpServletResponse.SC_UNAUTHORIZED);
        response.setContentType(wholePage ? "text/html;charset=UTF-8" : "text/plain;charset=UTF-8");
        response.getOutputStream().write((wholePage ? Resources.text("web/locked.html") : sentence).getBytes(UTF_8));
    }
}
