package dev.roomyx.run.context;

import dev.roomyx.error.RoomyxException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.fontbox.FontBoxFont;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.pdmodel.font.CIDFontMapping;
import org.apache.pdfbox.pdmodel.font.FontMapper;
import org.apache.pdfbox.pdmodel.font.FontMappers;
import org.apache.pdfbox.pdmodel.font.FontMapping;
import org.apache.pdfbox.pdmodel.font.PDCIDSystemInfo;
import org.apache.pdfbox.pdmodel.font.PDFontDescriptor;
import org.apache.pdfbox.text.PDFTextStripper;

/** Reads the text of a PDF. */
final class PdfText {
    private static final int MAX_PAGES = 2_000;

    static {
        // PDFBox would scan the system's fonts, and cache them in the home folder. Text needs none of them.
        FontMappers.set(new NoSystemFonts());
    }

    private PdfText() {}

    /**
     * Returns the text, with a line that numbers each page.
     *
     * @param pagesWithoutText is told of each page that has only pictures
     * @throws RoomyxException if it has no text, needs a password, is damaged or is past a limit
     */
    static String read(String name, byte[] content, Consumer<String> pagesWithoutText) {
        try (PDDocument document = Loader.loadPDF(content)) {
            if (document.getNumberOfPages() > MAX_PAGES) {
                throw new RoomyxException(name + " has more than " + MAX_PAGES + " pages.");
            }
            return textOf(document, name, pagesWithoutText);
        } catch (InvalidPasswordException e) {
            throw new RoomyxException(name + " is a PDF that needs a password. Save a copy without one.", e);
        } catch (IOException e) {
            throw new RoomyxException(name + " is a damaged PDF: " + RoomyxException.reason(e) + ".", e);
        }
    }

    private static String textOf(PDDocument document, String name, Consumer<String> pagesWithoutText)
            throws IOException {
        PDFTextStripper stripper = new PDFTextStripper();
        stripper.setLineSeparator("\n");
        StringBuilder text = new StringBuilder();
        boolean hasText = false;
        for (int page = 1; page <= document.getNumberOfPages(); page++) {
            stripper.setStartPage(page);
            stripper.setEndPage(page);
            String words = stripper.getText(document).strip();
            if (words.isEmpty()) {
                pagesWithoutText.accept("page " + page + " of " + name);
            }
            hasText |= !words.isEmpty();
            text.append("[page ")
                    .append(page)
                    .append(words.isEmpty() ? ", which has no text" : "")
                    .append("]\n")
                    .append(words)
                    .append('\n');
            ContextFiles.requireWithinLimit(name, text);
        }
        if (!hasText) {
            throw new RoomyxException(
                    name
                            + " is a PDF without text, such as a scan. Run text recognition on it, or give its pages as images.");
        }
        return text.toString();
    }

    /** Answers each request for a font that is not embedded with the one that PDFBox brings. */
    private static final class NoSystemFonts implements FontMapper {
        private final TrueTypeFont standIn;

        NoSystemFonts() {
            try (InputStream font = FontMapper.class.getResourceAsStream(
                    "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf")) {
                standIn = new TTFParser().parse(new RandomAccessReadBuffer(font));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public FontMapping<TrueTypeFont> getTrueTypeFont(String baseFont, PDFontDescriptor descriptor) {
            return new FontMapping<>(standIn, false);
        }

        @Override
        public FontMapping<FontBoxFont> getFontBoxFont(String baseFont, PDFontDescriptor descriptor) {
            return new FontMapping<>(standIn, false);
        }

        @Override
        public CIDFontMapping getCIDFont(String baseFont, PDFontDescriptor descriptor, PDCIDSystemInfo systemInfo) {
            return new CIDFontMapping(null, standIn, false);
        }
    }
}
