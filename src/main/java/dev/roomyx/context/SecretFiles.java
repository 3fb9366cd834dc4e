package dev.roomyx.context;

import java.util.Locale;
import java.util.regex.Pattern;

/** Recognises the files in which secrets are usually kept. It cannot find a secret in any other file. */
public final class SecretFiles {
    private static final Pattern NAMES = Pattern.compile(
            "\\.env(?:[._-].*|rc)?|.*\\.env"
                    + "|.*\\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate(?:\\.backup)?)|id_(?:rsa|dsa|ecdsa|ed25519)(?:_.*)?"
                    + "|\\.(?:netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|dev\\.vars|ssh|aws|gnupg|kube)|kubeconfig"
                    + "|(?:.*[._-])?(?:secrets?|credentials|service[_-]?account)(?:\\.(?:json|ya?ml|toml|ini|properties|txt))?");
    private static final Pattern TEMPLATES = Pattern.compile(".*\\.(?:example|sample|template|dist|pub|md)");
    private static final Pattern PRIVATE_KEY =
            Pattern.compile("(?s)-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?:(?!-----[\"'`])|.{0,400}?[A-Za-z0-9+/]{40})");

    private SecretFiles() {}

    /** Whether a file or folder of this name usually holds secrets. A template such as {@code .env.example} does not. */
    public static boolean isUsualName(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        return NAMES.matcher(name).matches() && !TEMPLATES.matcher(name).matches();
    }

    /** Whether a text holds a private key in the PEM or OpenSSH form. Code that only has the header in quotes does not. */
    public static boolean holdsPrivateKey(String text) {
        return PRIVATE_KEY.matcher(text).find();
    }
}
