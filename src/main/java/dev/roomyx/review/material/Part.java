package dev.roomyx.review.material;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** As much of the material as one turn shows. */
public record Part(List<Excerpt> excerpts) {

    /** A part of at most this many characters is not divided, since a reviewer could make no sense of less. */
    private static final int SMALLEST_TO_DIVIDE = 1_000;

    /** Packs excerpts into parts of at most {@code maxSize}. Only a file that is larger than a part is cut. */
    static List<Part> pack(List<Excerpt> excerpts, long maxSize) {
        List<Part> parts = new ArrayList<>();
        List<Excerpt> open = new ArrayList<>();
        long size = 0;
        for (Excerpt piece : excerpts.stream()
                .flatMap(excerpt -> excerpt.cut(maxSize).stream())
                .toList()) {
            if (!open.isEmpty() && size + piece.size() > maxSize) {
                parts.add(new Part(List.copyOf(open)));
                open.clear();
                size = 0;
            }
            open.add(piece);
            size += piece.size();
        }
        if (!open.isEmpty()) {
            parts.add(new Part(List.copyOf(open)));
        }
        return parts;
    }

    /** Smaller parts for a model that cannot take this one, or none if it cannot be divided. */
    public List<Part> divide() {
        if (excerpts.size() > 1) {
            int middle = excerpts.size() / 2;
            return List.of(new Part(excerpts.subList(0, middle)), new Part(excerpts.subList(middle, excerpts.size())));
        }
        Excerpt only = excerpts.get(0);
        if (only.size() <= SMALLEST_TO_DIVIDE || only.lines().size() == 1) {
            return List.of();
        }
        int middle = only.lines().size() / 2;
        return Stream.of(
                        only.lines().subList(0, middle),
                        only.lines().subList(middle, only.lines().size()))
                .map(lines -> new Part(List.of(new Excerpt(only.file(), lines))))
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
        return excerpts.stream().map(Excerpt::render).collect(joining("\n"));
    }
}
