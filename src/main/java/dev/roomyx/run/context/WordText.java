package dev.roomyx.run.context;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.ScratchFolder;
import dev.roomyx.text.Utf8;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads the text of a .docx as Word shows it with all tracked changes accepted: its body, then its notes, headers and comments. */
final class WordText {
    private static final String BODY = "word/document.xml";
    private static final Pattern PARTS =
            Pattern.compile("word/(document|footnotes|endnotes|comments|header\\d*|footer\\d*)\\.xml");
    private static final int PART_LIMIT_MIB = 64;

    /** Deleted and moved text, the copy of a text box for old programs, and a paragraph's tab stops. */
    private static final Set<String> SKIPPED = Set.of("del", "moveFrom", "Fallback", "tabs");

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
            for (ZipEntry entry : zip.stream()
                    .filter(part -> PARTS.matcher(part.getName()).matches())
                    .limit(50)
                    .toList()) {
                parts.put(
                        entry.getName(),
                        textOf(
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
        if (text.toString().isBlank()) {
            throw new RoomyxException(
                    name + " is a Word document without text. If it holds pictures, give them as images.");
        }
        return text.toString();
    }

    private static String textOf(String name, byte[] xml) throws XMLStreamException {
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

    private static void startElement(XMLStreamReader reader, StringBuilder text) throws XMLStreamException {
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
                    case "numPr" -> "- ";
                    default -> "";
                });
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
