package dev.roomyx.secret;

import static dev.roomyx.testing.FakeKeys.ALPHANUMERIC;
import static dev.roomyx.testing.FakeKeys.CAPITALS;
import static dev.roomyx.testing.FakeKeys.DIGITS;
import static dev.roomyx.testing.FakeKeys.HEX;

import dev.roomyx.testing.FakeKeys;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/** Makes up a key of each kind. */
final class KeySamples {
    /** A secret with the text that it needs around it. */
    record Sample(String kind, boolean isCertain, String before, String secret, String after) {
        String text() {
            return before + secret + after;
        }
    }

    /** In a template, {@code {a36}} is 36 characters of alphabet "a", and « » enclose the secret if it is not all. */
    private static final Pattern PART = Pattern.compile("\\{([a-zA-Z])(\\d+)}");

    private static final Map<String, String> ALPHABETS = Map.of(
            "a",
            ALPHANUMERIC,
            "b",
            ALPHANUMERIC + "+/",
            "u",
            ALPHANUMERIC + "-_",
            "h",
            HEX,
            "d",
            DIGITS,
            "l",
            ALPHANUMERIC.substring(26),
            "L",
            ALPHANUMERIC.substring(0, 52),
            "C",
            CAPITALS + "234567");

    private static final String CERTAIN = """
            AWS access key | AKIA{C16}
            AWS secret key | aws_secret_access_key = «{b40}»
            AWS secret key | "SecretAccessKey": "«{b40}»"
            Amazon Bedrock key | ABSK{b128}
            Google API key | AIza{u34}{a1}
            Google OAuth secret | GOCSPX-{u28}
            Google OAuth token | 1//0{u98}
            Azure storage key | AccountName=shop;AccountKey=«{b86}==»;EndpointSuffix=core.windows.net
            Azure access key | SharedAccessKeyName=send;SharedAccessKey=«{b43}=»
            Azure client secret | {a3}8Q~{u33}{a1}
            Alibaba Cloud access key | LTAI{a20}
            Tencent Cloud access key | AKID{a32}
            DigitalOcean token | dop_v1_{h64}
            Cloudflare token | cfut_{a48}
            Cloudflare origin key | v1.0-{h24}-{h146}
            Heroku key | HRKU-AA{u58}
            Fly.io token | fo1_{u43}
            Netlify token | nfp_{a36}
            Vault token | hvs.{u95}
            Terraform token | {a14}.atlasv1.{a67}
            Pulumi token | pul-{h40}
            Databricks token | dapi{h32}
            Doppler token | dp.pt.{a43}
            Supabase key | sbp_{h40}
            Tailscale key | tskey-auth-{a12}-{a32}
            GitHub token | ghp_{a36}
            GitHub token | gho_{a36}
            GitHub token | ghu_{a36}
            GitHub token | ghr_{a76}
            GitHub token | https://x-access-token:«ghs_{a36}»@localhost/shop.git
            GitHub token | github_pat_{a22}_{a59}
            GitLab token | glpat-{u20}
            GitLab token | glpat-{u40}.01.{l9}
            GitLab token | glrt-{u20}
            GitLab token | glptt-{h40}
            Atlassian token | ATATT3{u177}={C8}
            npm token | //npm.example.com/:_authToken=«npm_{a36}»
            PyPI token | pypi-AgEIcHlwaS5vcmc{u150}
            RubyGems key | rubygems_{h48}
            NuGet key | oy2{l43}
            Docker token | dckr_pat_{u27}
            Artifactory key | AKCp{a69}
            Slack token | xoxb-{d12}-{d13}-{a24}
            Slack token | xoxp-{d12}-{d12}-{d13}-{h32}
            Slack token | xapp-1-A{C10}-{d13}-{h64}
            Slack webhook | https://hooks.slack.com/services/T{C8}/B{C10}/«{a24}»
            Telegram bot token | {d10}:AA{u33}
            Telegram bot token | https://api.telegram.org/bot«{d9}:AA{u33}»/getMe
            Discord bot token | MT{a24}.{u6}.{u38}
            Discord webhook | https://discord.com/api/webhooks/{d19}/«{u68}»
            Feishu webhook | https://open.feishu.cn/open-apis/bot/v2/hook/«{h8}-{h4}-{h4}-{h4}-{h12}»
            OpenAI key | sk-{a20}T3BlbkFJ{a20}
            OpenAI key | sk-proj-{u74}T3BlbkFJ{u74}
            Anthropic key | sk-ant-api03-{u93}AA
            OpenRouter key | sk-or-v1-{h64}
            DeepSeek or DashScope key | sk-{h32}
            Groq key | gsk_{a52}
            Hugging Face token | hf_{L34}
            xAI key | xai-{a80}
            Perplexity key | pplx-{a48}
            Replicate token | r8_{a37}
            NVIDIA key | nvapi-{u64}
            Cerebras key | csk-{l48}
            LangSmith key | lsv2_pt_{h32}_{h10}
            Stripe key | sk_live_{a99}
            Stripe webhook secret | whsec_{a32}
            Stripe webhook secret | whsec_{h64}
            SendGrid key | SG.{u22}.{u43}
            Brevo key | xkeysib-{h64}-{a16}
            Shopify token | shpat_{h32}
            Square token | sq0atp-{u22}
            Linear key | lin_api_{a40}
            Notion token | ntn_{d11}{a35}
            Postman key | PMAK-{h24}-{h34}
            Grafana token | glsa_{a32}_{h8}
            Sentry token | sntryu_{h64}
            New Relic key | NRAK-{C27}
            age key | AGE-SECRET-KEY-1{C58}
            password in a URL | postgres://shop:«{a15}{d1}»@db.shop.io:5432/shop
            password in a URL | redis://:«{a8}%40{a8}»@10.2.0.7
            password in a URL | jdbc:mysql://db.shop.io/shop?user=shop&password=«{a15}{d1}»&ssl=true
            password in a URL | jdbc:sqlserver://db.shop.io:1433;user=shop;password=«{a15}{d1}»;
            """;

    private static final String UNCERTAIN = """
            AWS access key | ASIA{C16}
            Google OAuth token | ya29.{u120}
            Azure signature | https://shop.blob.core.windows.net/a?sp=r&sig=«{a43}%3D»
            registry login | {"auths": {"hub.example.com": {"auth": "«{b38}==»"}}}
            API key | sk-{a40}
            Stripe test key | sk_test_{a24}
            Stripe webhook secret | whsec_{b43}=
            Twilio key | SK{h32}
            Mailgun key | key-{h32}
            JSON web token | eyJ{a33}.eyJ{u60}.{u43}
            authorization header | Authorization: Basic «{b26}==»
            authorization header | headers.set("Authorization", "Bearer «{a32}»");
            password | password = "«{a14}»"
            password | Server=db;User Id=shop;Password=«{a12}{d2}»;
            secret | CLOUDFLARE_API_TOKEN=«{u40}»
            secret | TWILIO_AUTH_TOKEN=«{h32}»
            secret | app_secret: «{a32}»
            secret | "apiKey": "«{l24}»",
            secret | signingKey = '«{b43}=»'
            """;

    private KeySamples() {}

    static List<Sample> all(Random random) {
        return (CERTAIN + UNCERTAIN)
                .lines()
                .map(line -> sample(line, CERTAIN.contains(line + "\n"), random))
                .toList();
    }

    /** Replaces each part such as {@code {a36}} by random characters. */
    static String fill(String template, Random random) {
        return PART.matcher(template)
                .replaceAll(
                        part -> FakeKeys.random(ALPHABETS.get(part.group(1)), Integer.parseInt(part.group(2)), random));
    }

    private static Sample sample(String line, boolean isCertain, Random random) {
        String[] cells = line.split(" \\| ");
        String template = cells[1].contains("«") ? cells[1] : "«" + cells[1] + "»";
        String[] parts = fill(template, random).split("[«»]", -1);
        return new Sample(cells[0], isCertain, parts[0], parts[1], parts[2]);
    }
}
