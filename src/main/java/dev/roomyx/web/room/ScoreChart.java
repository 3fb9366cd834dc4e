package dev.roomyx.web.room;

import dev.roomyx.report.ScoreScale;
import dev.roomyx.text.Numbers;
import dev.roomyx.web.catalog.RoomDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The chart of the candidates' median scores, round by round. Coordinates are percentages, from the top left. */
record ScoreChart(List<Tick> rounds, List<Tick> levels, double passY, double failY, List<Line> lines) {
    private static final int MAX_ROUNDS = 10;
    private static final int MAX_LINES = 8;

    record Tick(String label, double at) {}

    /** A score, and the point before it, which for the first is itself. */
    record Point(double x, double y, double fromX, double fromY, long round, String score) {}

    /** One candidate. Its {@code course} is the scores in words. */
    record Line(String title, String colour, String course, List<Point> points) {}

    /** Draws the first eight of the cards, which come best first. Returns {@code null} while there is no score. The axis starts a little below the lowest score or mark, so that moves show. */
    static @Nullable ScoreChart of(List<CandidateCard> cards, RoomDigest digest) {
        Map<CandidateCard, SortedMap<Long, Double>> scored = new LinkedHashMap<>();
        SortedSet<Long> allRounds = new TreeSet<>();
        ScoreScale scale = ScoreScale.of(digest.answer());
        double lowest = scale.failAt();
        for (CandidateCard card : cards) {
            SortedMap<Long, Double> scores =
                    Objects.requireNonNull(digest.threads().get(card.seq())).scores();
            if (!scores.isEmpty() && scored.size() < MAX_LINES) {
                scored.put(card, scores);
                allRounds.addAll(scores.keySet());
                lowest = Math.min(lowest, scale.positionOf(Collections.min(scores.values())));
            }
        }
        if (scored.isEmpty()) {
            return null;
        }
        Axes axes = new Axes(
                allRounds.stream()
                        .skip(Math.max(0, allRounds.size() - MAX_ROUNDS))
                        .toList(),
                scale,
                Math.max(0, Math.floor(lowest / 10 - 0.5) * 10));
        List<Line> lines = new ArrayList<>();
        scored.forEach((card, scores) -> lines.add(axes.lineOf(card, freeColour(card, lines), scores)));
        return new ScoreChart(
                axes.rounds().stream()
                        .map(round -> new Tick(Long.toString(round), axes.x(round)))
                        .toList(),
                Stream.of(scale.end() * axes.bottom() / 100, scale.end())
                        .map(score -> new Tick(Numbers.plain(score), axes.y(score)))
                        .toList(),
                axes.y(scale.threshold().passAtOrAbove()),
                axes.y(scale.threshold().failBelow()),
                lines);
    }

    /** The card's own colour, unless a better candidate of the same seat has taken it. Another is then taken from the far end. */
    private static String freeColour(CandidateCard card, List<Line> drawn) {
        Stream<String> others =
                IntStream.range(0, Author.COLOURS).mapToObj(index -> "seat-" + (Author.COLOURS - 1 - index));
        return Stream.concat(Stream.of(card.colour()), others)
                .filter(colour -> drawn.stream().noneMatch(line -> line.colour().equals(colour)))
                .findFirst()
                .orElse(card.colour());
    }

    boolean isFull() {
        return lines.size() == MAX_LINES;
    }

    /** @param bottom the position on the scale at which the chart begins */
    private record Axes(List<Long> rounds, ScoreScale scale, double bottom) {
        double x(long round) {
            return Math.rint(1000 * (rounds.indexOf(round) + 0.5) / rounds.size()) / 10;
        }

        double y(double score) {
            return Math.rint(1000 * (100 - scale.positionOf(score)) / (100 - bottom)) / 10;
        }

        Line lineOf(CandidateCard card, String colour, SortedMap<Long, Double> scores) {
            List<Point> points = new ArrayList<>();
            for (long round : rounds) {
                // A candidate that has not changed is not scored again, and its score stands.
                SortedMap<Long, Double> soFar = scores.headMap(round + 1);
                if (soFar.isEmpty() || (card.isRuledOut() && round > scores.lastKey())) {
                    continue;
                }
                double score = Objects.requireNonNull(soFar.get(soFar.lastKey()));
                Point last = points.isEmpty() ? null : points.get(points.size() - 1);
                double fromX = last == null ? x(round) : last.x();
                double fromY = last == null ? y(score) : last.y();
                points.add(new Point(x(round), y(score), fromX, fromY, round, Numbers.plain(score)));
            }
            return new Line(
                    card.title(), colour, points.stream().map(Point::score).collect(Collectors.joining(" → ")), points);
        }
    }
}
