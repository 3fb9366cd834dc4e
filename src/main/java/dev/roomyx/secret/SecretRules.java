package dev.roomyx.secret;

import static dev.roomyx.secret.CommandRule.ARGUMENTS;
import static dev.roomyx.secret.CommandRule.QUOTE;
import static dev.roomyx.secret.CommandRule.command;
import static dev.roomyx.secret.CommandRule.phrase;
import static dev.roomyx.secret.ShapeRule.around;
import static dev.roomyx.secret.ShapeRule.named;
import static dev.roomyx.secret.ShapeRule.prefixed;

import java.util.List;
import java.util.Set;

/**
 * Lists the kinds of secret. A pattern is tried at each of its keywords, so it must fail within a bounded distance:
 * only its last part may repeat without limit, unless what repeats cannot hold the keyword.
 */
final class SecretRules {
    /** The kinds that any other rule's match names better. */
    static final Set<String> GENERIC_KINDS = Set.of("password", "secret", "authorization header");

    private static final String ALNUM = "[A-Za-z0-9]";
    private static final String HEX = "[0-9a-f]";
    private static final String BASE64 = "[A-Za-z0-9+/]";
    private static final String BASE64URL = "[\\w-]";
    /** What stands between a name and its value. */
    private static final String IS = "[\\\\\"'\\] \\t]{0,24}(?:[:=,>]|:=|=>)[\\\\\"'` \\t]{0,24}";

    static final List<SecretRule> ALL = List.of(
            // Clouds
            prefixed("AWS access key", "AKIA", "[A-Z2-7]{16}"),
            prefixed("AWS access key", "AKIA ASIA ABIA ACCA", "[A-Z0-9]{16}").uncertain(),
            prefixed("AWS secret key", "AKIA ASIA", "[A-Z0-9]{16}[\"',:;| \\t]{1,6}(" + BASE64 + "{40})"),
            named(
                    "AWS secret key",
                    "secret_access_key secret-access-key secretAccessKey aws_secret_key awsSecretKey",
                    "(?:" + IS + "| )(" + BASE64 + "{40})"),
            prefixed("Amazon Bedrock key", "ABSK", BASE64 + "{100,}={0,2}"),
            prefixed("Google API key", "AIza", BASE64URL + "{35}"),
            prefixed("Google OAuth secret", "GOCSPX-", BASE64URL + "{28}"),
            prefixed("Google OAuth token", "ya29.", "[\\w.-]{40,}").uncertain(),
            prefixed("Google OAuth token", "1//0", BASE64URL + "{40,}"),
            named("Azure storage key", "AccountKey", "=(" + BASE64 + "{86}==)"),
            named("Azure access key", "SharedAccessKey", "=(" + BASE64 + "{43}=)"),
            named("Azure signature", "&sig= ?sig= ;sig=", "([A-Za-z0-9%+/]{43,}=?)")
                    .uncertain(),
            around("Azure client secret", "Q~", 4, "[\\w.~-]{3}[78]Q~[\\w.~-]{31,34}"),
            prefixed("Alibaba Cloud access key", "LTAI", ALNUM + "{20}"),
            prefixed("Tencent Cloud access key", "AKID", ALNUM + "{32}"),
            prefixed("DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", HEX + "{64}"),
            prefixed("Cloudflare token", "cfut_ cfat_ cfk_", ALNUM + "{40,}"),
            prefixed("Cloudflare origin key", "v1.0-", HEX + "{24}-" + HEX + "{146}"),
            prefixed("Heroku key", "HRKU-", BASE64URL + "{36,}"),
            prefixed("Fly.io token", "fo1_", BASE64URL + "{43}"),
            prefixed("Netlify token", "nfp_", ALNUM + "{36}"),
            prefixed("Vault token", "hvs. hvb.", BASE64URL + "{24,}"),
            around("Terraform token", ".atlasv1.", 14, ALNUM + "{14}\\.atlasv1\\." + BASE64URL + "{60,}"),
            prefixed("Pulumi token", "pul-", HEX + "{40}"),
            prefixed("Databricks token", "dapi", HEX + "{32}"),
            prefixed("Doppler token", "dp.pt.", ALNUM + "{40,44}"),
            prefixed("Supabase key", "sbp_ sb_secret_", BASE64URL + "{31,}"),
            prefixed("Tailscale key", "tskey-", "[a-z]{3,8}-" + ALNUM + "{8,20}-" + ALNUM + "{20,}"),

            // Forges and registries
            prefixed("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", ALNUM + "{36,}"),
            prefixed("GitHub token", "github_pat_", "\\w{82,}"),
            prefixed(
                    "GitLab token",
                    "glpat- gldt- glrt- glptt- glcbt- glft- glimt- gloas- glsoat- glagent- glffct- GR1348941",
                    BASE64URL + "{20,}(?:\\.[0-9a-z]{2}\\.[0-9a-z]{9}|\\.[0-9a-z]{9})?"),
            prefixed("Atlassian token", "ATATT3 ATCTT3", "[\\w=-]{100,}"),
            prefixed("npm token", "npm_", ALNUM + "{36}"),
            prefixed("PyPI token", "pypi-AgE", BASE64URL + "{50,}"),
            prefixed("RubyGems key", "rubygems_", HEX + "{48}"),
            prefixed("NuGet key", "oy2", "[a-z0-9]{43}"),
            prefixed("Docker token", "dckr_pat_ dckr_oat_", BASE64URL + "{27,}"),
            named("registry login", "\"auth\" \"auth\\\" _auth", IS + "(" + BASE64 + "{12,}={0,2})(?:[\\\\\"'\\s]|$)")
                    .uncertain(),
            prefixed("Artifactory key", "AKCp", ALNUM + "{69}"),

            // Chat
            prefixed("Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxc- xoxe- xapp-", "\\d[A-Za-z0-9-]{24,}"),
            named("Slack webhook", "hooks.slack.com/", "[a-z]{8,9}/(?:[A-Z0-9]{1,20}/){2,3}(" + ALNUM + "{23,})"),
            around("Telegram bot token", ":AA", 10, "\\D{0,2}(\\d{8,10}:AA" + BASE64URL + "{32,33})"),
            prefixed(
                    "Discord bot token",
                    "MT Mj Mz ND NT Nj Nz OD OT",
                    ALNUM + "{22,24}\\." + BASE64URL + "{6}\\." + BASE64URL + "{27,}"),
            named(
                    "Discord webhook",
                    "discord.com/api/webhooks/ discordapp.com/api/webhooks/",
                    "\\d{17,20}/(" + BASE64URL + "{60,})"),
            named("Feishu webhook", "/open-apis/bot/v2/hook/", "([0-9a-f-]{36})"),

            // Model providers
            prefixed("OpenAI key", "sk-proj- sk-svcacct- sk-admin- sk-None-", BASE64URL + "{40,}"),
            prefixed("OpenAI key", "sk-", ALNUM + "{48}"),
            prefixed("Anthropic key", "sk-ant-", "[a-z]{3,5}\\d\\d-" + BASE64URL + "{80,}"),
            prefixed("OpenRouter key", "sk-or-v1-", HEX + "{64}"),
            prefixed("DeepSeek or DashScope key", "sk-", HEX + "{32}"),
            prefixed("API key", "sk-", BASE64URL + "{20,}").uncertain(),
            prefixed("Groq key", "gsk_", ALNUM + "{52}"),
            prefixed("Hugging Face token", "hf_ api_org_", ALNUM + "{34}"),
            prefixed("xAI key", "xai-", ALNUM + "{80}"),
            prefixed("Perplexity key", "pplx-", ALNUM + "{48}"),
            prefixed("Replicate token", "r8_", ALNUM + "{37}"),
            prefixed("NVIDIA key", "nvapi-", BASE64URL + "{64}"),
            prefixed("Cerebras key", "csk-", "[a-z0-9]{48}"),
            prefixed("LangSmith key", "lsv2_pt_ lsv2_sk_", HEX + "{32}_" + HEX + "{10}"),

            // Other services
            prefixed("Stripe key", "sk_live_ rk_live_ sk_prod_ rk_prod_", ALNUM + "{24,}"),
            prefixed("Stripe test key", "sk_test_ rk_test_", ALNUM + "{16,}").uncertain(),
            prefixed("Stripe webhook secret", "whsec_", HEX + "{64}|" + ALNUM + "{32}"),
            prefixed("Stripe webhook secret", "whsec_", BASE64 + "{32,}={0,2}").uncertain(),
            prefixed("SendGrid key", "SG.", BASE64URL + "{22}\\." + BASE64URL + "{43}"),
            prefixed("Twilio key", "SK", HEX + "{32}").uncertain(),
            prefixed("Mailgun key", "key-", HEX + "{32}").uncertain(),
            prefixed("Brevo key", "xkeysib-", HEX + "{64}-" + ALNUM + "{16}"),
            prefixed("Shopify token", "shpat_ shpca_ shppa_ shpss_", "[0-9a-fA-F]{32}"),
            prefixed("Square token", "sq0atp- sq0csp-", BASE64URL + "{22,}"),
            prefixed("Linear key", "lin_api_", ALNUM + "{40}"),
            prefixed("Notion token", "ntn_", ALNUM + "{46}"),
            prefixed("Postman key", "PMAK-", HEX + "{24}-" + HEX + "{34}"),
            prefixed("Grafana token", "glsa_", ALNUM + "{32}_" + HEX + "{8}"),
            prefixed("Sentry token", "sntryu_", HEX + "{64}"),
            prefixed("New Relic key", "NRAK-", "[A-Z0-9]{27}"),

            // Formats that belong to no service
            prefixed("JSON web token", "eyJ", ALNUM + "{10,}={0,2}\\.ey[\\w-]{8,}={0,2}(?:\\.[\\w-]+)?")
                    .uncertain(),
            prefixed("age key", "AGE-SECRET-KEY-1", "[A-Z0-9]{58}"),
            named(
                            "authorization header",
                            "authorization",
                            IS + "(?i:basic|bearer|token|bot|apikey) {1,4}([\\w.~+/-]{8,}={0,2})")
                    .uncertain(),
            prefixed("authorization header", "Bearer", " ([\\w.~+/-]{20,}={0,2})")
                    .uncertain(),
            new PrivateKeyRule(),
            new UrlPasswordRule(),
            new AssignmentRule("password", "password passwd passphrase pwd pw _pass .pass"),
            new AssignmentRule("secret", "secret token credential key"),

            // Commands
            command("mysql mysqldump mysqladmin mariadb mariadb-dump", ARGUMENTS + "-p" + QUOTE),
            command("curl", ARGUMENTS + "(?:-u ?|--user[ =])" + QUOTE + "[\\w.@${}-]{0,64}:"),
            command("docker podman", " login" + ARGUMENTS + "-p " + QUOTE),
            command("redis-cli", ARGUMENTS + "-a " + QUOTE),
            command("sshpass", " -p ?" + QUOTE),
            command("-storepass -keypass -srcstorepass -deststorepass", " " + QUOTE),
            phrase("requirepass masterauth", " {1,40}" + QUOTE),
            phrase("password", " (?P<quote>')"),
            phrase("identified", "(?i: with \\w{1,40})? (?i:by) (?P<quote>['\"])"),
            phrase("login", " [\\w.@+-]{1,64}\\s[\\s+-]{0,40}password " + QUOTE));

    /** Words near a Google key that is meant to be shipped to browsers and phones. */
    private static final List<String> PUBLIC_GOOGLE_USES =
            List.of("firebase", "authdomain", "current_key", "maps.google", "android", "gcm_sender_id");

    private static final int NEAR = 200;

    private SecretRules() {}

    /** Tells whether the key at an index is one that its vendor has everybody see. */
    static boolean isPublished(String text, int start) {
        if (text.startsWith("AIza", start)) {
            String near = text.substring(Math.max(0, start - NEAR), Math.min(text.length(), start + NEAR));
            return KeyText.containsAny(near, PUBLIC_GOOGLE_USES);
        }
        // The id in a signed link, the keys of Azure's two emulators, and the example in Svix's documentation.
        return text.startsWith("Credential=", start - "Credential=".length())
                || text.startsWith("AccessKeyId=", start - "AccessKeyId=".length())
                || text.startsWith("Eby8vdM02xNO", start)
                || text.startsWith("C2y6yDjf5/R+", start)
                || text.startsWith("whsec_MfKQ9r8GKYqr", start);
    }
}
