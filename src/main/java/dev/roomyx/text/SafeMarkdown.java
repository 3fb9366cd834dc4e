package dev.roomyx.text;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Document;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/**
 * Parses a participant's Markdown into a tree that is safe to render. HTML becomes text, an image becomes a link, and
 * only {@code http}, {@code https} and {@code mailto} links remain links. As in a chat, a heading becomes a bold line
 * and every line break is kept.
 */
public final class SafeMarkdown {
    /** The extensions that a renderer of the tree needs. */
    public static final List<Extension> EXTENSIONS = List.of(TablesExtension.create());

    private static final Pattern WEB_ADDRESS = Pattern.compile("(?i)(https?://|mailto:)\\S+");
    private static final Pattern START_OF_HTML = Pattern.compile("<[A-Za-z!?/]");
    private static final Pattern LANGUAGE = Pattern.compile("[\\w+#.-]{1,30}(?=\\s|$)");
    private static final Parser PARSER = Parser.builder()
            .extensions(EXTENSIONS)
            .enabledBlockTypes(Set.of(
                    Heading.class,
                    ThematicBreak.class,
                    FencedCodeBlock.class,
                    IndentedCodeBlock.class,
                    BlockQuote.class,
                    ListBlock.class))
            .build();

    private SafeMarkdown() {}

    /** Parses any text. If it is past the {@link MarkdownLimits}, the tree holds it as one code block. */
    public static Node parse(String body) {
        Node document = parseWithinLimits(SafeText.block(body));
        document.accept(new Sanitizer());
        return document;
    }

    /**
     * Returns whether a text can be passed on as it was written: it has no HTML, no image, no link but to the web, and no code
     * block that is left open and would swallow what follows.
     */
    public static boolean isHarmless(String text) {
        if (MarkdownLimits.isCostlyToParse(text)) {
            return false;
        }
        Deque<Node> unseen = new ArrayDeque<>(List.of(PARSER.parse(text)));
        while (!unseen.isEmpty()) {
            Node node = unseen.pop();
            if (isHarmful(node)) {
                return false;
            }
            for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
                unseen.push(child);
            }
        }
        return true;
    }

    private static boolean isHarmful(Node node) {
        return node instanceof HtmlInline
                || node instanceof Image
                || (node instanceof Link link
                        && !WEB_ADDRESS.matcher(link.getDestination()).matches())
                || (node instanceof Text text
                        && START_OF_HTML.matcher(text.getLiteral()).lookingAt())
                || (node instanceof FencedCodeBlock code && code.getClosingFenceLength() == null);
    }

    private static Node parseWithinLimits(String text) {
        if (MarkdownLimits.isCostlyToParse(text)) {
            return verbatim(text);
        }
        Node document = PARSER.parse(text);
        return MarkdownLimits.isCostlyToRender(document, text) ? verbatim(text) : document;
    }

    private static Node verbatim(String text) {
        FencedCodeBlock code = new FencedCodeBlock();
        code.setLiteral(text + "\n");
        Node document = new Document();
        document.appendChild(code);
        return document;
    }

    /** The words of a text, without its Markdown. */
    public static String plainText(String body) {
        return TextContentRenderer.builder().extensions(EXTENSIONS).build().render(parse(body));
    }

    private static final class Sanitizer extends AbstractVisitor {
        /** Cleans the text again, because the parser may have decoded a numeric entity to a control character. */
        @Override
        public void visit(Text text) {
            text.setLiteral(SafeText.line(text.getLiteral()));
        }

        /** Only a language's name is kept of what follows the fence. */
        @Override
        public void visit(FencedCodeBlock code) {
            Matcher language = LANGUAGE.matcher(requireNonNullElse(code.getInfo(), ""));
            code.setInfo(language.lookingAt() ? language.group() : "");
        }

        @Override
        public void visit(HtmlInline html) {
            replace(html, new Text(html.getLiteral().replace('\n', ' ')));
        }

        @Override
        public void visit(SoftLineBreak lineBreak) {
            replace(lineBreak, new HardLineBreak());
        }

        @Override
        public void visit(Heading heading) {
            visitChildren(heading);
            Paragraph line = new Paragraph();
            line.appendChild(moveChildren(heading, new StrongEmphasis()));
            replace(heading, line);
        }

        @Override
        public void visit(Image image) {
            image.prependChild(new Text("image: "));
            link(image, image.getDestination());
        }

        @Override
        public void visit(Link link) {
            link(link, link.getDestination());
        }

        private void link(Node node, String destination) {
            visitChildren(node);
            String address = SafeText.line(destination);
            if (WEB_ADDRESS.matcher(address).matches()) {
                replace(node, moveChildren(node, new Link(address, null)));
                return;
            }
            while (node.getFirstChild() != null) {
                node.insertBefore(node.getFirstChild());
            }
            replace(node, new Text(" (" + address + ")"));
        }

        private static Node moveChildren(Node from, Node to) {
            while (from.getFirstChild() != null) {
                to.appendChild(from.getFirstChild());
            }
            return to;
        }

        private static void replace(Node old, Node replacement) {
            old.insertBefore(replacement);
            old.unlink();
        }
    }
}
