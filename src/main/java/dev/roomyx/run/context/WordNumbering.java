package dev.roomyx.run.context;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Counts the numbered paragraphs of a .docx. Word stores no numbers, although the text refers to them, as in "clause 2.1". */
final class WordNumbering {
    static final String NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";

    private static final int LEVELS = 9;
    private static final int LARGEST_IN_LETTERS = 399;
    private static final Pattern PLACEHOLDER = Pattern.compile("%([1-9])");
    private static final List<String> ROMAN_ONES = List.of("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX");
    private static final List<String> ROMAN_TENS = List.of("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC");

    /** A paragraph's list, and its level in that. Either is empty where the paragraph leaves it to its style. */
    record Place(String list, String level) {
        static final Place NONE = new Place("", "");

        Place orElse(Place inherited) {
            return new Place(list.isEmpty() ? inherited.list : list, level.isEmpty() ? inherited.level : level);
        }
    }

    private record Level(String format, String pattern, int start) {}

    private static final Level BULLET = new Level("bullet", "", 1);

    private final Map<String, Place> placesByStyle = new HashMap<>();
    private final Map<String, String> definitionsByList = new HashMap<>();
    private final Map<Place, Level> levels = new HashMap<>();
    private final Map<Place, Integer> restarts = new HashMap<>();
    private final Map<Place, Integer> counts = new HashMap<>();

    /** Reads {@code word/styles.xml}. */
    void addStyles(byte[] xml) throws IOException {
        for (Element style : elementsIn(parse(xml), "style")) {
            Place base = placesByStyle.getOrDefault(valueIn(style, "basedOn"), Place.NONE);
            placesByStyle.put(
                    style.getAttributeNS(NAMESPACE, "styleId"),
                    new Place(valueIn(style, "numId"), valueIn(style, "ilvl")).orElse(base));
        }
    }

    /** Reads {@code word/numbering.xml}. Lists that share a definition count on from each other, unless one says where it starts. */
    void addLists(byte[] xml) throws IOException {
        Element root = parse(xml);
        for (Element definition : elementsIn(root, "abstractNum")) {
            for (Element level : elementsIn(definition, "lvl")) {
                levels.put(
                        new Place(
                                definition.getAttributeNS(NAMESPACE, "abstractNumId"),
                                level.getAttributeNS(NAMESPACE, "ilvl")),
                        new Level(
                                valueIn(level, "numFmt"),
                                valueIn(level, "lvlText"),
                                numberOf(valueIn(level, "start"))));
            }
        }
        for (Element list : elementsIn(root, "num")) {
            String id = list.getAttributeNS(NAMESPACE, "numId");
            definitionsByList.put(id, valueIn(list, "abstractNumId"));
            for (Element override : elementsIn(list, "lvlOverride")) {
                if (!valueIn(override, "startOverride").isEmpty()) {
                    restarts.put(
                            new Place(id, override.getAttributeNS(NAMESPACE, "ilvl")),
                            numberOf(valueIn(override, "startOverride")));
                }
            }
        }
    }

    /** Counts the next paragraph, and returns its label with a space after it, or an empty text if it is in no list. */
    String nextLabel(String style, Place own) {
        Place place = own.orElse(placesByStyle.getOrDefault(style, Place.NONE)).orElse(new Place("0", "0"));
        if (place.list().equals("0")) {
            return "";
        }
        String definition = definitionsByList.getOrDefault(place.list(), "");
        Place counter = new Place(definition, place.level());
        Level level = levels.getOrDefault(counter, BULLET);
        Integer restart = restarts.remove(place);
        counts.put(counter, restart != null ? restart : counts.getOrDefault(counter, level.start() - 1) + 1);
        for (int deeper = numberOf(place.level()) + 1; deeper < LEVELS; deeper++) {
            counts.remove(new Place(definition, Integer.toString(deeper)));
        }
        if (level.format().equals("bullet")) {
            return "- ";
        }
        return PLACEHOLDER
                        .matcher(level.pattern())
                        .replaceAll(match ->
                                countAt(new Place(definition, Integer.toString(numberOf(match.group(1)) - 1))))
                + " ";
    }

    private String countAt(Place counter) {
        Level level = levels.getOrDefault(counter, BULLET);
        int count = counts.getOrDefault(counter, level.start());
        if (count < 1 || count > LARGEST_IN_LETTERS) {
            return Integer.toString(count);
        }
        String text = switch (level.format()) {
            case "lowerLetter", "upperLetter" ->
                Character.toString('A' + (count - 1) % 26).repeat((count + 25) / 26);
            case "lowerRoman", "upperRoman" ->
                "C".repeat(count / 100) + ROMAN_TENS.get(count / 10 % 10) + ROMAN_ONES.get(count % 10);
            default -> Integer.toString(count);
        };
        return level.format().startsWith("lower") ? text.toLowerCase(Locale.ROOT) : text;
    }

    private static int numberOf(String digits) {
        return digits.matches("\\d{1,6}") ? Integer.parseInt(digits) : 0;
    }

    private static Element parse(byte[] xml) throws IOException {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            DocumentBuilder parser = factory.newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler());
            return parser.parse(new ByteArrayInputStream(xml)).getDocumentElement();
        } catch (ParserConfigurationException | SAXException e) {
            throw new IOException(e);
        }
    }

    private static List<Element> elementsIn(Element parent, String name) {
        NodeList nodes = parent.getElementsByTagNameNS(NAMESPACE, name);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(index -> (Element) nodes.item(index))
                .toList();
    }

    private static String valueIn(Element parent, String name) {
        List<Element> found = elementsIn(parent, name);
        return found.isEmpty() ? "" : found.get(0).getAttributeNS(NAMESPACE, "val");
    }
}
