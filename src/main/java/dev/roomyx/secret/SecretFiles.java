package dev.roomyx.secret;

import java.util.regex.Pattern;

/** Recognises by their paths the files in which secrets are usually kept. Source is never one, whatever its folder is called. */
public final class SecretFiles {

    /** Why such a file is left out. */
    public static final String REASON = "may hold secrets";

    private static final String DATA = "(?:json|ya?ml|toml|ini|properties|txt|csv|tsv|conf|cfg|config)";
    private static final String STAGE = "(?:prod|production|stag(?:e|ing)|dev|development|test|local)";
    private static final String DATA_FILE = "\\.?[^/.]*|[^/]*\\.(?:" + DATA + "|" + STAGE + ")";
    private static final String WORD =
            "(?:secrets?|credentials?|creds|kubeconfig|passwords|(?:api|access)[_-]?keys?|service[_-]?account|adminsdk)";

    private static final Pattern CERTAIN = path(
            "\\.env(?:[._-][^/]*|rc)?|[^/]*\\.env",
            "[^/]*\\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|ovpn|kubeconfig|tfvars(?:\\.json)?|tfstate)",
            "id_(?:rsa|dsa|ecdsa|ed25519)(?:_[^/.]*)?",
            "\\.(?:netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|dockerconfigjson|dev\\.vars|s3cfg|boto|vault-token|my\\.cnf)",
            "\\.docker/config\\.json|\\.?gh/hosts\\.yml|\\.m2/settings\\.xml|\\.codex/auth\\.json",
            "\\.(?:ssh|aws|gnupg|kube|azure|gcloud)/(?:" + DATA_FILE + ")|\\.?secrets/(?:[^/.]*|[^/]*\\.(?:txt|ya?ml))",
            "(?:[^/]*[._-])?(?:secrets?|credentials|kubeconfig)(?:[._-]" + STAGE + ")?(?:\\." + DATA + ")?",
            "(?:[^/]*[._-])?service[_-]?account(?:\\.json)?");

    private static final Pattern LIKELY_NAME = path(
            "(?=[^/]*" + WORD + ")(?:" + DATA_FILE + "|[^/]*\\.xml)",
            "(?:auth|token|\\.claude)\\.json|\\.?token(?:\\.txt)?|(?:[^/]*[._-])?pass(?:word)?(?:\\.txt)?|env\\."
                    + STAGE,
            "(?:local|key|keystore|signing)\\.properties|local\\.settings\\.json|(?:admin|rclone|wg\\d+)\\.conf",
            "cookies\\.txt|[^/]*(?:recovery|backup)[_-]?codes[^/]*\\.txt|(?:bitwarden|1password|lastpass)[^/]*\\.(?:json|csv)");

    private static final Pattern LIKELY_FOLDER =
            path("\\.?(?:secrets?|credentials|creds|ssh|aws|gnupg|kube|azure|gcloud)/(?:.*/)?(?:" + DATA_FILE + ")");

    /** Files that projects commit under names such as {@code secret-scan.yml} and {@code locales/en/auth.json}. */
    private static final Pattern OFTEN_COMMITTED =
            path("[^/]*\\.(?:ya?ml|xml)", "(?:locales?|i18n|lang|translations)/.*");

    /** Templates, and the files with which a folder of source is built. */
    private static final Pattern HARMLESS = path(
            "[^/]*\\.(?:example|sample|template|dist|pub|md)",
            "[^/]*[._-](?:example|sample|template)\\." + DATA,
            "dockerfile|makefile|build|readme|license|\\.gitignore|\\.gitkeep|cmakelists\\.txt|(?:package|tsconfig)\\.json|(?:cargo|pyproject)\\.toml");

    private SecretFiles() {}

    /** Matches the end of a path, with or without the suffix of a backup. */
    private static Pattern path(String... ends) {
        return Pattern.compile("(?is)(?:^|/)(?:" + String.join("|", ends) + ")(?:\\.(?:bak|backup|old|orig)|~)?\\z");
    }

    /** Returns whether a file of this path is made to hold secrets, so that it is kept back even if git tracks it. */
    public static boolean holdsSecrets(String path) {
        return fits(CERTAIN, path);
    }

    /** Like {@link #holdsSecrets}, for a file that a change adds, whose name need only be likely. */
    public static boolean holdsSecretsIfNew(String path) {
        return holdsSecrets(path)
                || (fits(LIKELY_NAME, path) && !OFTEN_COMMITTED.matcher(path).find());
    }

    /** Returns whether a file's name or folder makes secrets likely. That is enough to keep back one that git does not track. */
    public static boolean mayHoldSecrets(String path) {
        return holdsSecrets(path) || fits(LIKELY_NAME, path) || fits(LIKELY_FOLDER, path);
    }

    private static boolean fits(Pattern pattern, String path) {
        return pattern.matcher(path).find() && !HARMLESS.matcher(path).find();
    }
}
