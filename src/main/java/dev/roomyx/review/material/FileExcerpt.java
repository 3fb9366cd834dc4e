package dev.roomyx.review.material;

import dev.roomyx.log.CodeLine;
import dev.roomyx.text.Xml;
import java.util.ArrayList;
import java.util.List;

/** Some lines of a file, in their order. */
public record FileExcerpt(ReviewedFile file, List<CodeLine> lines) {

    /** What a line's number, sign and end add to its text. */
    private static final int CHARS_AROUND_A_LINE = 8;

    /** About how many characters it takes in a prompt. */
    long size() {
        return file.path().length()
                + lines.stream().mapToLong(FileExcerpt::sizeOf).sum();
    }

    private static long sizeOf(CodeLine line) {
        return (long) line.text().length() + CHARS_AROUND_A_LINE;
    }

    /** Cuts it between lines, into pieces of at most {@code maxSize}. A longer line is a piece of its own. */
    List<FileExcerpt> cut(long maxSize) {
        List<FileExcerpt> pieces = new ArrayList<>();
        int start = 0;
        long size = 0;
        for (int index = 0; index < lines.size(); index++) {
            if (index > start && size + sizeOf(lines.get(index)) > maxSize) {
                pieces.add(new FileExcerpt(file, lines.subList(start, index)));
                start = index;
                size = 0;
            }
            size += sizeOf(lines.get(index));
        }
        pieces.add(new FileExcerpt(file, lines.subList(start, lines.size())));
        return pieces;
    }

    /** The escaped {@code <file>} element of a prompt, with three dots where lines are skipped. */
    public String render() {
        StringBuilder listing = new StringBuilder("\n");
        int previous = 0;
        for (CodeLine line : lines) {
            if (line.number() > previous + 1) {
                listing.append("...\n");
            }
            listing.append(line.numbered()).append('\n');
            previous = line.number();
        }
        if (previous < file.lines().get(file.lines().size() - 1).number()) {
            listing.append("...\n");
        }
        return Xml.element(
                "file",
                Xml.escape(listing.toString()),
                "path",
                file.path(),
                "change",
                file.change().isEmpty() ? null : file.change());
    }
}
