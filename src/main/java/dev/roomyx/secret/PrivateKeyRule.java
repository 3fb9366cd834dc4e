package dev.roomyx.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.re2j.Matcher;
import java.util.Base64;
import java.util.List;

/** Finds where the body of a private key starts: after a PEM, PGP or PuTTY header, or as a whole PEM file in Base64. */
final class PrivateKeyRule implements Rule {
    private static final String PEM = "BEGIN ";
    private static final String PUTTY = "Private-Lines: ";
    private static final String ENCODED_PEM = "LS0tLS1CRUdJTi";
    private static final LazyPattern PEM_HEADER =
            new LazyPattern("BEGIN (?:[A-Z0-9]{1,12} ){0,3}PRIVATE KEY(?: BLOCK)? ?-{4,5}");
    private static final LazyPattern PUTTY_HEADER = new LazyPattern(PUTTY + "\\d{1,3}");
    private static final LazyPattern ENCODED_HEADER = new LazyPattern("[A-Za-z0-9+/]{56}");

    @Override
    public List<String> keywords() {
        return List.of(PEM, PUTTY, ENCODED_PEM);
    }

    @Override
    public int read(String text, int at, String keyword, Matches matches) {
        if (!text.startsWith(keyword, at)) {
            return at;
        }
        if (keyword.equals(ENCODED_PEM)) {
            return isEncodedKey(text, at) ? new PrivateKeyBody(text, at, matches).read() : at;
        }
        Matcher header = (keyword.equals(PEM) ? PEM_HEADER : PUTTY_HEADER).matchAt(text, at);
        return header == null ? at : new PrivateKeyBody(text, at + header.end(), matches).read();
    }

    private static boolean isEncodedKey(String text, int at) {
        Matcher header = ENCODED_HEADER.matchAt(text, at);
        return header != null
                && new String(Base64.getDecoder().decode(header.group()), ISO_8859_1).contains("PRIVATE KEY");
    }
}
