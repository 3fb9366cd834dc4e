package dev.roomyx.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.mcp.TokenCheck;
import dev.roomyx.text.RandomTokens;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/**
 * Issues and checks the bearer tokens of the operator and the agents. They are valid until the host stops. An agent's
 * token is its id with a signature, so nothing is stored for each agent.
 */
@Service
final class AgentTokens {
    private static final String ALGORITHM = "HmacSHA256";
    private static final Pattern AGENT_TOKEN = Pattern.compile("(\\d{1,18})-\\p{XDigit}+");

    private final String operatorToken = RandomTokens.token();
    private final SecretKeySpec key = new SecretKeySpec(RandomTokens.token().getBytes(UTF_8), ALGORITHM);
    private final AgentRepository agents;

    AgentTokens(AgentRepository agents) {
        this.agents = agents;
    }

    String operatorToken() {
        return operatorToken;
    }

    boolean isOperator(@Nullable String token) {
        return TokenCheck.matches(token, operatorToken);
    }

    String tokenOf(HostedAgent agent) {
        return signed(agent.id());
    }

    /** The agent that a token belongs to; {@code null} if the token is not valid or the agent is closed. */
    @Nullable
    HostedAgent agentOf(@Nullable String token) {
        Matcher parts = AGENT_TOKEN.matcher(requireNonNullElse(token, ""));
        if (!parts.matches()) {
            return null;
        }
        long id = Long.parseLong(parts.group(1));
        if (!TokenCheck.matches(parts.group(), signed(id))) {
            return null;
        }
        HostedAgent agent = agents.get(id);
        return agent.state() == AgentState.CLOSED ? null : agent;
    }

    private String signed(long id) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            return id + "-"
                    + HexFormat.of().formatHex(mac.doFinal(Long.toString(id).getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has " + ALGORITHM, e);
        }
    }
}
