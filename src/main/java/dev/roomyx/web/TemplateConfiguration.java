package dev.roomyx.web;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import dev.roomyx.text.SafeText;
import dev.roomyx.web.page.WebProfile;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** How the pages' templates are filled. */
@WebProfile
@Configuration(proxyBeanMethods = false)
class TemplateConfiguration {

    /** A template gets no control character and no markup from a value, unless it asks for that with three braces. */
    @Bean
    Mustache.Compiler mustacheCompiler(Mustache.TemplateLoader templates) {
        return Mustache.compiler()
                .withLoader(templates)
                .withEscaper(text -> Escapers.HTML.escape(SafeText.block(text)))
                .emptyStringIsFalse(true)
                .nullValue("");
    }
}
