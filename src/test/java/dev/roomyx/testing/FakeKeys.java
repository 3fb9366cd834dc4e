package dev.roomyx.testing;

import java.util.Base64;
import java.util.Random;

/**
 * Makes up keys in the shapes of real ones. They are built at run time, so that no scanner flags this repository. A
 * method without arguments returns the same key every time.
 */
public final class FakeKeys {
    public static final String DIGITS = "0123456789";
    public static final String HEX = DIGITS + "abcdef";
    public static final String CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    public static final String ALPHANUMERIC = CAPITALS + "abcdefghijklmnopqrstuvwxyz" + DIGITS;

    private FakeKeys() {}

    /** The id of an AWS access key. */
    public static String aws() {
        return "AKIA" + random(CAPITALS + "234567", 16, new Random(1));
    }

    public static String awsSecret() {
        return random(ALPHANUMERIC + "+/", 40, new Random(2));
    }

    public static String github() {
        return "ghp_" + random(ALPHANUMERIC, 36, new Random(3));
    }

    public static String openAi() {
        return "sk-proj-" + random(ALPHANUMERIC, 156, new Random(4));
    }

    public static String password() {
        return random(ALPHANUMERIC, 14, new Random(5));
    }

    /** A PEM file of seven lines, five of which are its body. It ends with a line break. */
    public static String privateKey() {
        return pem("RSA PRIVATE KEY", 214, new Random(6));
    }

    /** A PEM file that holds so many random bytes. */
    public static String pem(String label, int length, Random random) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes);
        return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
    }

    public static String random(String alphabet, int length, Random random) {
        StringBuilder text = new StringBuilder();
        random.ints(length, 0, alphabet.length()).forEach(index -> text.append(alphabet.charAt(index)));
        return text.toString();
    }
}
