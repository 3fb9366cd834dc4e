package dev.roomyx.client.stream;

import dev.roomyx.client.stream.MessageLayout.StreamLine;
import java.util.List;
import java.util.regex.Pattern;

/** Which rows are in view. The place is kept as a seq and an offset, so it survives resizes and loads. */
public final class Viewport {
    private static final int MARGIN_ROWS = 60;

    private final MessageWindow window;
    private List<StreamLine> rows = List.of();
    private int height = 1;
    private boolean following = true;
    private long anchorSeq;
    private int anchorOffset;
    private long jumpedToSeq;

    Viewport(MessageWindow window) {
        this.window = window;
    }

    public boolean isFollowing() {
        return following;
    }

    /** Takes newly laid-out rows, and asks for more where the view is near the window's edge. */
    void setRows(List<StreamLine> laidOut, int viewHeight, boolean rewrapped) {
        rows = laidOut;
        height = Math.max(1, viewHeight);
        if (rewrapped) {
            anchorOffset = (int) Math.min(
                    anchorOffset,
                    Math.max(
                            0,
                            rows.stream().filter(row -> row.seq() == anchorSeq).count() - 2));
        }
        if (rows.size() - top() - height < MARGIN_ROWS) {
            window.loadNewer();
        }
        if (top() < MARGIN_ROWS) {
            window.loadOlder();
        }
    }

    public List<StreamLine> visible() {
        return rows.subList(top(), Math.min(rows.size(), top() + height));
    }

    public int height() {
        return height;
    }

    private int top() {
        return following ? lastTop() : Math.min(lastTop(), firstRowOf(anchorSeq) + anchorOffset);
    }

    private int lastTop() {
        return Math.max(0, rows.size() - height);
    }

    private int firstRowOf(long seq) {
        int index = 0;
        while (index < rows.size() && rows.get(index).seq() < seq) {
            index++;
        }
        return index;
    }

    public void scroll(int lines) {
        if (rows.isEmpty()) {
            return;
        }
        int top = Math.max(0, Math.min(lastTop(), top() + lines));
        following = top == lastTop() && window.isAtEnd() && (lines > 0 || following);
        anchorSeq = rows.get(top).seq();
        anchorOffset = top - firstRowOf(anchorSeq);
        jumpedToSeq = 0;
    }

    /** Brings a message to the top of the view. */
    public void show(long seq) {
        if (!window.covers(seq)) {
            window.moveTo(seq - 1, window.filter());
        }
        following = false;
        anchorSeq = seq;
        anchorOffset = 0;
        jumpedToSeq = seq;
    }

    /** Scrolls down within the message at the top, if that is what it takes to show a match. */
    void reveal(Pattern pattern) {
        int first = firstRowOf(anchorSeq);
        for (int index = first; index < rows.size() && rows.get(index).seq() == anchorSeq; index++) {
            if (pattern.matcher(rows.get(index).line().text()).find()) {
                anchorOffset = index - first < height ? 0 : index - first - height / 2;
                return;
            }
        }
    }

    public void follow() {
        if (!window.isAtEnd()) {
            window.moveTo(window.lastSeq(), window.filter());
        }
        following = true;
        jumpedToSeq = 0;
    }

    /** The message that jumps start from and {@code t} opens: the last one jumped to, else the newest, or the first in view. */
    public long current() {
        if (jumpedToSeq != 0) {
            return jumpedToSeq;
        }
        List<StreamLine> headers = visible().stream().filter(StreamLine::header).toList();
        if (headers.isEmpty()) {
            return visible().isEmpty() ? 0 : visible().get(0).seq();
        }
        return headers.get(following ? headers.size() - 1 : 0).seq();
    }

    /** The seq of the first row in view, or 1. */
    public long firstVisible() {
        return visible().isEmpty() ? 1 : visible().get(0).seq();
    }
}
