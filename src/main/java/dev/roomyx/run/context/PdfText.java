package dev.roomyx.run.context;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.roomyx.error.RoomyxException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.fontbox.FontBoxFont;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.pdmodel.font.CIDFontMapping;
import org.apache.pdfbox.pdmodel.font.FontMapper;
import org.apache.pdfbox.pdmodel.font.FontMappers;
import org.apache.pdfbox.pdmodel.font.FontMapping;
import org.apache.pdfbox.pdmodel.font.PDCIDSystemInfo;
import org.apache.pdfbox.pdmodel.font.PDFontDescriptor;
import org.apache.pdfbox.pdmodel.graphics.image.PDImageXObject;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationMarkup;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationWidget;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;

/** Reads the text of a PDF. */
final class PdfText {
    private static final int MAX_PAGES = 2_000;

    /** A page with a picture and no more text than this is a scan with a stamp, such as its page number. */
    private static final int STAMP_CHARS = 60;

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
        PDFTextStripper stripper = new ColumnKeepingStripper();
        stripper.setLineSeparator("\n");
        StringBuilder text = new StringBuilder();
        boolean hasText = false;
        for (int page = 1; page <= document.getNumberOfPages(); page++) {
            stripper.setStartPage(page);
            stripper.setEndPage(page);
            String words = stripper.getText(document).strip();
            PDPage sheet = document.getPage(page - 1);
            boolean isPicture = words.isEmpty() || (words.length() <= STAMP_CHARS && isScan(sheet));
            String entries = entriesOn(sheet);
            if (isPicture) {
                pagesWithoutText.accept("page " + page + " of " + name);
            }
            hasText |= !isPicture || !entries.isEmpty();
            text.append("[page " + page + (isPicture ? ", whose pictures are not shown" : "") + "]\n" + words + "\n"
                    + entries);
            ContextFiles.requireWithinLimit(name, text);
        }
        if (!hasText) {
            throw new RoomyxException(
                    name
                            + " is a PDF without text, such as a scan. Run text recognition on it, or give its pages as images.");
        }
        return text.toString();
    }

    /** Returns whether a page has an image with at least a dot for each point of its area. */
    private static boolean isScan(PDPage page) throws IOException {
        PDResources resources = requireNonNullElseGet(page.getResources(), PDResources::new);
        for (COSName name : resources.getXObjectNames()) {
            if (resources.getXObject(name) instanceof PDImageXObject image
                    && (double) image.getWidth() * image.getHeight()
                            >= page.getMediaBox().getWidth()
                                    * page.getMediaBox().getHeight()) {
                return true;
            }
        }
        return false;
    }

    /** Returns a line for each filled-in field and each comment, which are no part of a page's own text. */
    private static String entriesOn(PDPage page) throws IOException {
        StringBuilder lines = new StringBuilder();
        for (PDAnnotation annotation : page.getAnnotations()) {
            COSDictionary own = annotation.getCOSObject();
            COSDictionary field =
                    own.containsKey(COSName.T) ? own : requireNonNullElse(own.getCOSDictionary(COSName.PARENT), own);
            String value = field.getNameAsString(COSName.V, "");
            if (annotation instanceof PDAnnotationWidget && !value.isBlank()) {
                lines.append(
                        "[field " + field.getString(COSName.TU, field.getString(COSName.T, "")) + "] " + value + "\n");
            } else if (annotation instanceof PDAnnotationMarkup && annotation.getContents() != null) {
                lines.append("[comment] " + annotation.getContents() + "\n");
            }
        }
        return lines.toString();
    }

    /** Sets the words after a wide gap in the column where they stand, so that a table's empty cell stays one. */
    private static final class ColumnKeepingStripper extends PDFTextStripper {
        private static final float POINTS_PER_CHAR = 5;
        private static final float WIDE_GAP_POINTS = 15;
        private static final int LAST_COLUMN = 300;

        private int column;
        private float lineStart;
        private float lastEnd;

        @Override
        protected void writeString(String words, List<TextPosition> glyphs) throws IOException {
            float start = glyphs.get(0).getXDirAdj();
            int padding = 0;
            if (column == 0) {
                lineStart = start;
            } else if (start - lastEnd > WIDE_GAP_POINTS) {
                padding = Math.max(1, Math.min(LAST_COLUMN, (int) ((start - lineStart) / POINTS_PER_CHAR)) - column);
            }
            writeString(" ".repeat(padding) + words);
            column += padding + words.length() + 1;
            TextPosition last = glyphs.get(glyphs.size() - 1);
            lastEnd = last.getXDirAdj() + last.getWidthDirAdj();
        }

        @Override
        protected void writeLineSeparator() throws IOException {
            column = 0;
            super.writeLineSeparator();
        }

        @Override
        protected void startPage(PDPage page) {
            column = 0;
        }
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
