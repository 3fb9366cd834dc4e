package dev.roomyx.json;

import tools.jackson.core.JsonGenerator;
import tools.jackson.core.util.MinimalPrettyPrinter;

/**
 * Indents JSON by two spaces a level, as JavaScript does. Jackson's own {@code DefaultPrettyPrinter} is not used,
 * because constructing it takes a tenth of a command's time.
 */
final class Indentation extends MinimalPrettyPrinter {
    private static final long serialVersionUID = 1L;
    private int depth;

    @Override
    public void beforeObjectEntries(JsonGenerator out) {
        newLine(out, ++depth);
    }

    @Override
    public void writeObjectNameValueSeparator(JsonGenerator out) {
        out.writeRaw(": ");
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator out) {
        newLine(out.writeRaw(','), depth);
    }

    @Override
    public void writeEndObject(JsonGenerator out, int members) {
        end(out, members, '}');
    }

    @Override
    public void beforeArrayValues(JsonGenerator out) {
        newLine(out, ++depth);
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator out) {
        newLine(out.writeRaw(','), depth);
    }

    @Override
    public void writeEndArray(JsonGenerator out, int items) {
        end(out, items, ']');
    }

    private void end(JsonGenerator out, int size, char bracket) {
        if (size > 0) {
            newLine(out, --depth);
        }
        out.writeRaw(bracket);
    }

    private static void newLine(JsonGenerator out, int depth) {
        out.writeRaw("\n" + "  ".repeat(depth));
    }
}
