package dev.roomyx.run.context;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.ScratchFolder;
import dev.roomyx.text.Utf8;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads the text of a .docx as Word shows it with all tracked changes accepted: its body, then its notes, headers and comments. */
final class WordText {
    private static final String BODY = "word/document.xml";
    private static final Pattern PARTS =
            Pattern.compile("word/(document|footnotes|endnotes|comments|header\\d*|footer\\d*)\\.xml");
    private static final String PICTURE = "[a picture, which is not shown]";
    private static final int PART_LIMIT_MIB = 64;

    /** Deleted and moved text, and the copy of a text box for old programs. */
    private static final Set<String> SKIPPED = Set.of("del", "moveFrom", "Fallback");

    private static final int DEFINITIONS_LIMIT_MIB = 4;

    private final WordNumbering numbering = new WordNumbering();

    private WordText() {}

    /**
     * Returns the text, or {@code null} if the archive is no Word document.
     *
     * @throws RoomyxException if it has no text, is damaged or is past a limit
     */
    static @Nullable String read(String name, byte[] content) {
        Map<String, String> parts = new TreeMap<>();
        try (ScratchFolder folder = new ScratchFolder("roomyx-docx");
                ZipFile zip = new ZipFile(
                        Files.write(folder.path().resolve("file"), content).toFile())) {
            if (zip.getEntry(BODY) == null) {
                return null;
            }
            WordText document = new WordText();
            document.readDefinitions(name, zip);
            for (ZipEntry entry : zip.stream()
                    .filter(part -> PARTS.matcher(part.getName()).matches())
                    .limit(50)
                    .toList()) {
                parts.put(
                        entry.getName(),
                        document.textOf(
                                name,
                                Utf8.readBytes(zip.getInputStream(entry), "The unpacked " + name, PART_LIMIT_MIB)));
            }
        } catch (IOException | XMLStreamException e) {
            throw new RoomyxException(name + " is a damaged .docx or ZIP archive.", e);
        }
        StringBuilder text = new StringBuilder(requireNonNull(parts.remove(BODY)));
        parts.values().removeIf(String::isBlank);
        parts.forEach((part, words) -> text.append("\n[")
                .append(part.replaceAll("word/|\\d*\\.xml", ""))
                .append("]\n")
                .append(words));
        if (text.toString().replace(PICTURE, "").isBlank()) {
            throw new RoomyxException(
                    name + " is a Word document without text. If it holds pictures, give them as images.");
        }
        return text.toString();
    }

    private void readDefinitions(String name, ZipFile zip) throws IOException {
        ZipEntry styles = zip.getEntry("word/styles.xml");
        ZipEntry lists = zip.getEntry("word/numbering.xml");
        if (styles != null) {
            numbering.addStyles(
                    Utf8.readBytes(zip.getInputStream(styles), "The list of styles in " + name, DEFINITIONS_LIMIT_MIB));
        }
        if (lists != null) {
            numbering.addLists(
                    Utf8.readBytes(zip.getInputStream(lists), "The numbering in " + name, DEFINITIONS_LIMIT_MIB));
        }
    }

    private String textOf(String name, byte[] xml) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        XMLStreamReader reader = factory.createXMLStreamReader(new ByteArrayInputStream(xml));
        StringBuilder text = new StringBuilder();
        while (reader.hasNext()) {
            reader.next();
            if (reader.isStartElement()) {
                startElement(reader, text);
            } else if (reader.isEndElement()) {
                endElement(reader.getLocalName(), text);
            }
            ContextFiles.requireWithinLimit(name, text);
        }
        return text.toString();
    }

    private void startElement(XMLStreamReader reader, StringBuilder text) throws XMLStreamException {
        String element = reader.getLocalName();
        if (SKIPPED.contains(element)) {
            skipElement(reader);
            return;
        }
        text.append(
                switch (element) {
                    case "t" -> reader.getElementText();
                    case "tab" -> "\t";
                    case "br", "cr" -> "\n";
                    case "noBreakHyphen" -> "-";
                    case "pPr" -> labelOf(reader);
                    case "blip", "imagedata" -> PICTURE;
                    default -> "";
                });
    }

    /** Reads a paragraph's properties to their end, and returns its number or bullet. */
    private String labelOf(XMLStreamReader reader) throws XMLStreamException {
        Map<String, String> values = new HashMap<>();
        while (reader.next() != XMLStreamConstants.END_ELEMENT
                || !reader.getLocalName().equals("pPr")) {
            if (reader.isStartElement() && reader.getLocalName().equals("pPrChange")) {
                skipElement(reader);
            } else if (reader.isStartElement()) {
                values.put(
                        reader.getLocalName(),
                        requireNonNullElse(reader.getAttributeValue(WordNumbering.NAMESPACE, "val"), ""));
            }
        }
        if (values.containsKey("del") || values.containsKey("moveFrom")) {
            return "";
        }
        return numbering.nextLabel(
                values.getOrDefault("pStyle", ""),
                new WordNumbering.Place(values.getOrDefault("numId", ""), values.getOrDefault("ilvl", "")));
    }

    /** A row of a table becomes one line, with a tab after each cell. */
    private static void endElement(String element, StringBuilder text) {
        if (element.equals("p") || element.equals("tr")) {
            text.append('\n');
        } else if (element.equals("tc") && !text.isEmpty()) {
            text.setCharAt(text.length() - 1, '\t');
        }
    }

    private static void skipElement(XMLStreamReader reader) throws XMLStreamException {
        int depth = 1;
        while (depth > 0) {
            reader.next();
            if (reader.isStartElement()) {
                depth++;
            } else if (reader.isEndElement()) {
                depth--;
            }
        }
    }
}
