package dev.roomyx.context;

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

    private static final Pattern LIKELY = path(
            "(?=[^/]*" + WORD + ")(?:" + DATA_FILE + "|[^/]*\\.xml)",
            "\\.?(?:secrets?|credentials|creds|ssh|aws|gnupg|kube|azure|gcloud)/(?:.*/)?(?:" + DATA_FILE + ")",
            "(?:auth|token|\\.claude)\\.json|\\.?token(?:\\.txt)?|password(?:\\.txt)?|local\\.(?:properties|settings\\.json)|admin\\.conf");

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
        return CERTAIN.matcher(path).find() && !HARMLESS.matcher(path).find();
    }

    /** Returns whether a file of this path is likely to hold secrets. That is enough to keep back one that nobody has committed. */
    public static boolean mayHoldSecrets(String path) {
        return holdsSecrets(path)
                || (LIKELY.matcher(path).find() && !HARMLESS.matcher(path).find());
    }
}
