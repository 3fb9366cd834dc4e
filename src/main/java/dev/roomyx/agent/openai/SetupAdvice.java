package dev.roomyx.agent.openai;

/**
 * What to tell the user when a setting is wrong, in the words of the provider that was used.
 *
 * @param urlSetting the name of the variable or config key that holds the URL
 * @param whenUnreachable a sentence for when nothing listens at the URL
 * @param whenUnauthorized a sentence for when the server refuses the key
 * @param whenModelUnknown a sentence for when the server lacks the model
 */
record SetupAdvice(String urlSetting, String whenUnreachable, String whenUnauthorized, String whenModelUnknown) {
    /** The sentence for a server that refuses this key, which may be empty. */
    static String onKey(String keyVariable, String key) {
        if (key.isEmpty()) {
            return "Set " + keyVariable + " to the service's key.";
        }
        return "Check the key in " + keyVariable + ", and that it may use this model.";
    }

    String whenUrlWrong() {
        return "Check that " + urlSetting + " is the base URL of the service's API.";
    }
}
