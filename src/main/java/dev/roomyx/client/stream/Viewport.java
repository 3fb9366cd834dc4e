package dev.roomyx.client.stream;

import dev.roomyx.client.stream.MessageLayout.StreamLine;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Tracks which lines of the stream are in view. The position is kept as a message's seq and a number of lines into that
 * message, so that it survives a resize and the loading of more messages.
 */
public final class Viewport {
    /** More messages are loaded when the view comes this close to an end of the window. */
    private static final int MARGIN_ROWS = 60;

    private final MessageWindow window;
    private List<StreamLine> rows = List.of();
    private int height = 1;
    private boolean following = true;
    private long anchorSeq;
    private int anchorOffset;
    /** The message that was last jumped to, or 0 if the user has scrolled since. */
    private long jumpedToSeq;

    Viewport(MessageWindow window) {
        this.window = window;
    }

    /** Whether the view stays on the newest message as more arrive. */
    public boolean isFollowing() {
        return following;
    }

    /** Takes newly laid-out rows, and asks for more where the view is near the window's edge. */
    void setRows(List<StreamLine> laidOut, int viewHeight, boolean rewrapped) {
        rows = laidOut;
        height = Math.max(1, viewHeight);
        if (rewrapped) {
            // The message at the top may now have fewer lines than the view was scrolled into it.
            long anchorLines =
                    rows.stream().filter(row -> row.seq() == anchorSeq).count();
            anchorOffset = (int) Math.min(anchorOffset, Math.max(0, anchorLines - 2));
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

    /** Scrolls down by {@code lines}, or up if that is negative. Scrolling down to the end resumes following. */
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

    /** Moves to the newest message, and stays there as more arrive. */
    public void follow() {
        if (!window.isAtEnd()) {
            window.moveTo(window.lastSeq(), window.filter());
        }
        following = true;
        jumpedToSeq = 0;
    }

    /**
     * The seq of the current message, from which jumps start and whose thread is opened. It is the message last jumped
     * to; otherwise the newest while following, or else the first in view. It is 0 if nothing is in view.
     */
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

    /** The seq of the first line in view, or 1 if nothing is in view. */
    public long firstVisible() {
        return visible().isEmpty() ? 1 : visible().get(0).seq();
    }
}
