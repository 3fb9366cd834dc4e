package dev.roomyx.review.material;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** As much of the material as one turn shows. */
public record MaterialPart(List<FileExcerpt> excerpts) {

    /** A part of at most this many characters is not divided, since a reviewer could make no sense of less. */
    private static final int SMALLEST_TO_DIVIDE = 1_000;

    /** Packs excerpts into parts of at most {@code maxSize}. Only a file that is larger than a part is cut. */
    static List<MaterialPart> pack(List<FileExcerpt> excerpts, long maxSize) {
        List<MaterialPart> parts = new ArrayList<>();
        List<FileExcerpt> open = new ArrayList<>();
        long size = 0;
        for (FileExcerpt piece : excerpts.stream()
                .flatMap(excerpt -> excerpt.cut(maxSize).stream())
                .toList()) {
            if (!open.isEmpty() && size + piece.size() > maxSize) {
                parts.add(new MaterialPart(List.copyOf(open)));
                open.clear();
                size = 0;
            }
            open.add(piece);
            size += piece.size();
        }
        if (!open.isEmpty()) {
            parts.add(new MaterialPart(List.copyOf(open)));
        }
        return parts;
    }

    /** Smaller parts for a model that cannot take this one, or none if it cannot be divided. */
    public List<MaterialPart> divide() {
        if (excerpts.size() > 1) {
            int middle = excerpts.size() / 2;
            return List.of(
                    new MaterialPart(excerpts.subList(0, middle)),
                    new MaterialPart(excerpts.subList(middle, excerpts.size())));
        }
        FileExcerpt only = excerpts.get(0);
        if (only.size() <= SMALLEST_TO_DIVIDE || only.lines().size() == 1) {
            return List.of();
        }
        int middle = only.lines().size() / 2;
        return Stream.of(
                        only.lines().subList(0, middle),
                        only.lines().subList(middle, only.lines().size()))
                .map(lines -> new MaterialPart(List.of(new FileExcerpt(only.file(), lines))))
                .toList();
    }

    /** The paths of its files. */
    public List<String> paths() {
        return excerpts.stream()
                .map(excerpt -> excerpt.file().path())
                .distinct()
                .toList();
    }

    /** The {@code <file>} elements of a prompt. */
    public String render() {
        return excerpts.stream().map(FileExcerpt::render).collect(joining("\n"));
    }
}
