package dev.roomyx.host;

import java.util.List;

class LocalChannelTest extends ChannelContract {
    @Override
    void say(String messageId, String text) {
        box.run("host send desk --id " + messageId, text).ok();
    }

    @Override
    String chat() {
        return "main";
    }

    @Override
    List<String> replies() {
        return box.run("host chat desk").ok().lines().toList();
    }
}
