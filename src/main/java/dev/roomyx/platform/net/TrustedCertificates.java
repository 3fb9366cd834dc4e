package dev.roomyx.platform.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.Utf8;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertPathBuilderException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Adds the certificates in the PEM file that {@code SSL_CERT_FILE} names, which the JDK ignores, to those that Java trusts. On a
 * bundled runtime it adds the system's too, as a Linux distribution does for its own Java.
 */
public final class TrustedCertificates {

    /** The variable that names the file. */
    public static final String VARIABLE = "SSL_CERT_FILE";

    /** Why such a server is refused, as a clause. */
    public static final String UNKNOWN_AUTHORITY = "its certificate is from an unknown authority";

    /** What the user can do about that, without a full stop. */
    public static final String ADVICE = "To trust one, set " + VARIABLE + " to its PEM file";

    /** The launcher sets this to the system's PEM file if it starts a bundled runtime. */
    private static final String SYSTEM_FILE_PROPERTY = "roomyx.launcher.certificates";

    private static final int LIMIT_MIB = 16;
    private static final String PEM_BLOCK = "-----BEGIN CERTIFICATE-----[^-]++-----END CERTIFICATE-----";

    private TrustedCertificates() {}

    /**
     * Returns the context for connections to a URL. It is empty, and nothing is read, if there is no file to add, or if the URL is
     * neither https nor wss.
     *
     * @throws RoomyxException if the variable's file cannot be read, or holds no certificate
     */
    public static Optional<SSLContext> contextFor(URI url, Map<String, String> environment) {
        String file = environment.getOrDefault(VARIABLE, "");
        if (!isSecure(url)) {
            return Optional.empty();
        }
        List<Certificate> added = new ArrayList<>(readSystemFile());
        try {
            if (!file.isEmpty()) {
                added.addAll(read(Path.of(file)));
            }
            return added.isEmpty() ? Optional.empty() : Optional.of(contextTrusting(added));
        } catch (IOException e) {
            throw new RoomyxException("Cannot read " + describe(file) + ": " + RoomyxException.reason(e) + ".", e);
        } catch (GeneralSecurityException e) {
            throw new RoomyxException("Cannot use " + describe(file) + ": " + e.getMessage() + ".", e);
        }
    }

    /** The user has not asked for this file, so one that cannot be used only leaves Java with its own certificates. */
    private static List<Certificate> readSystemFile() {
        String file = System.getProperty(SYSTEM_FILE_PROPERTY, "");
        try {
            return file.isEmpty() ? List.of() : read(Path.of(file));
        } catch (IOException | CertificateException e) {
            return List.of();
        }
    }

    private static String describe(String file) {
        return VARIABLE + "'s file " + file;
    }

    /** Returns whether a URL is https or wss. */
    public static boolean isSecure(URI url) {
        return "https".equalsIgnoreCase(url.getScheme()) || "wss".equalsIgnoreCase(url.getScheme());
    }

    /** Returns why a connection has failed, with advice, if the server's certificate is from no trusted authority. It has no full stop. */
    public static Optional<String> explain(Throwable failure) {
        return isUnknownAuthority(failure) ? Optional.of(UNKNOWN_AUTHORITY + ". " + ADVICE) : Optional.empty();
    }

    /** Returns whether a connection has failed because the server's certificate is from no trusted authority. */
    public static boolean isUnknownAuthority(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertPathBuilderException) {
                return true;
            }
        }
        return false;
    }

    /** Passes over all else in the file, such as comments, a key, or a certificate of a kind that Java does not know. */
    private static List<Certificate> read(Path file) throws IOException, CertificateException {
        String text;
        try (InputStream in = Files.newInputStream(file)) {
            text = new String(Utf8.readBytes(in, describe(file.toString()), LIMIT_MIB), ISO_8859_1);
        }
        CertificateFactory factory = CertificateFactory.getInstance("X.509");
        List<Certificate> certificates = new ArrayList<>();
        CertificateException fault = new CertificateException("it holds no certificate in the PEM format");
        for (Matcher block = Pattern.compile(PEM_BLOCK).matcher(text); block.find(); ) {
            try {
                certificates.add(factory.generateCertificate(
                        new ByteArrayInputStream(block.group().getBytes(ISO_8859_1))));
            } catch (CertificateException e) {
                fault = e;
            }
        }
        if (certificates.isEmpty()) {
            throw fault;
        }
        return certificates;
    }

    private static SSLContext contextTrusting(List<Certificate> added) throws GeneralSecurityException, IOException {
        List<Certificate> all = new ArrayList<>(added);
        for (TrustManager manager : managersOf(null)) {
            if (manager instanceof X509TrustManager defaults) {
                all.addAll(List.of(defaults.getAcceptedIssuers()));
            }
        }
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (int index = 0; index < all.size(); index++) {
            store.setCertificateEntry(Integer.toString(index), all.get(index));
        }
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, managersOf(store), null);
        return context;
    }

    /** Returns the managers that trust a store, or for {@code null} Java's own. */
    private static TrustManager[] managersOf(@Nullable KeyStore store) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return factory.getTrustManagers();
    }
}
