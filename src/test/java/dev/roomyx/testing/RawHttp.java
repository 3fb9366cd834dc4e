package dev.roomyx.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.mcp.client.McpClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** HTTP/1.0 on a bare socket, which can send what the JDK's clients will not, such as a foreign Host. */
public record RawHttp(int status, String body) {
    public static RawHttp send(URI server, String method, String path, String body, String... headers) {
        Map<String, String> fields = new LinkedHashMap<>(Map.of(
                "Host",
                server.getAuthority(),
                "Content-Type",
                "application/json",
                "Accept",
                method.equals("GET") ? "*/*" : "application/json, text/event-stream"));
        Stream.of(headers).map(header -> header.split(": ", 2)).forEach(header -> fields.put(header[0], header[1]));
        fields.put("Content-Length", Integer.toString(body.getBytes(UTF_8).length));
        try (Socket socket = new Socket("127.0.0.1", server.getPort())) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream()
                    .write((method + " " + path + " HTTP/1.0\r\n"
                                    + fields.entrySet().stream()
                                            .map(field -> field.getKey() + ": " + field.getValue() + "\r\n")
                                            .collect(joining())
                                    + "\r\n" + body)
                            .getBytes(UTF_8));
            String response = new String(socket.getInputStream().readAllBytes(), UTF_8);
            return new RawHttp(
                    Integer.parseInt(response.substring(9, 12)), response.substring(response.indexOf("\r\n\r\n") + 4));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static RawHttp get(URI server, String path, String... headers) {
        return send(server, "GET", path, "", headers);
    }

    public static RawHttp post(URI server, String body, String... headers) {
        return send(server, "POST", "/mcp", body, headers);
    }

    public static String request(String method, String params) {
        return "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"" + method + "\",\"params\":" + params.replace('\'', '"')
                + "}";
    }

    /** Calls a tool, with single quotes standing for double ones in its arguments. */
    public static Object call(URI server, String tool, String arguments) {
        try (McpClient client = new McpClient(server, null)) {
            return client.call(tool, Json.parseObject(arguments.replace('\'', '"')), Duration.ofSeconds(60));
        }
    }

    public static JsonObject tool(URI server, String tool, String arguments) {
        return JsonObject.from(call(server, tool, arguments));
    }

    /** Sends the first {@code share} of a POST, and hangs up without reading. */
    public static void abandon(URI server, String body, double share, String... headers) throws IOException {
        byte[] request = ("POST " + server.getPath() + " HTTP/1.1\r\nHost: " + server.getAuthority()
                        + "\r\nContent-Type: application/json\r\nAccept: application/json, text/event-stream\r\n"
                        + Stream.of(headers).map(header -> header + "\r\n").collect(joining())
                        + "Content-Length: " + body.length() + "\r\n\r\n" + body)
                .getBytes(UTF_8);
        try (Socket socket = new Socket("127.0.0.1", server.getPort())) {
            socket.getOutputStream().write(request, 0, (int) (request.length * share));
        }
    }
}
