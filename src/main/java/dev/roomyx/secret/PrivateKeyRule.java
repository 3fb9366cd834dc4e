package dev.roomyx.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.re2j.Matcher;
import java.util.Base64;
import java.util.List;

/** Finds where a private key's body starts: by a PEM, PGP or PuTTY header, or as a whole PEM file in Base64. */
final class PrivateKeyRule implements SecretRule {
    private static final String PEM = "BEGIN ";
    private static final String PEM_END = "END ";
    private static final String PUTTY = "Private-Lines: ";
    private static final String ENCODED_PEM = "LS0tLS1CRUdJTi";
    private static final LazyPattern PEM_HEADER =
            new LazyPattern("(?:BEGIN|END) (?:[A-Z0-9]{1,12} ){0,3}PRIVATE KEY(?: BLOCK)? ?-{4,5}");
    private static final LazyPattern PUTTY_HEADER = new LazyPattern(PUTTY + "\\d{1,3}");
    private static final LazyPattern ENCODED_HEADER = new LazyPattern("[A-Za-z0-9+/]{56}");

    @Override
    public List<String> keywords() {
        return List.of(PEM, PEM_END, PUTTY, ENCODED_PEM);
    }

    @Override
    public int read(String text, int at, String keyword, SecretMatches matches) {
        if (!text.startsWith(keyword, at)) {
            return at;
        }
        if (keyword.equals(ENCODED_PEM)) {
            return isEncodedKey(text, at) ? PrivateKeyBody.encoded(text, at).read(matches) : at;
        }
        Matcher header = (keyword.equals(PUTTY) ? PUTTY_HEADER : PEM_HEADER).matchAt(text, at);
        if (header == null) {
            return at;
        }
        if (keyword.equals(PEM_END)) {
            return PrivateKeyBody.before(text, at).read(matches);
        }
        return PrivateKeyBody.after(text, at, at + header.end()).read(matches);
    }

    private static boolean isEncodedKey(String text, int at) {
        Matcher header = ENCODED_HEADER.matchAt(text, at);
        return header != null
                && new String(Base64.getDecoder().decode(header.group()), ISO_8859_1).contains("PRIVATE KEY");
    }
}
