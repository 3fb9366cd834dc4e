package dev.roomyx.web.start;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RunSetting;
import dev.roomyx.error.SettingFault;
import dev.roomyx.error.SettingNames;
import java.util.Map;

/** Calls the settings of a run by the labels that they have in the form for a new room. */
final class FormSettingNames implements SettingNames {
    static final FormSettingNames INSTANCE = new FormSettingNames();

    private static final Map<RunSetting, FormField> FIELDS = Map.of(
            RunSetting.AGENT, FormField.PLAYED_BY,
            RunSetting.CONTEXT, FormField.CONTEXT,
            RunSetting.RANGE, FormField.RANGE,
            RunSetting.MAX_ROUNDS, new FormField("maxRounds", "Most rounds"),
            RunSetting.MAX_TOKENS, new FormField("maxTokens", "Most tokens"),
            RunSetting.MAX_COST, new FormField("maxCost", "Most dollars"),
            RunSetting.MAX_MINUTES, new FormField("maxMinutes", "Most minutes"));

    private FormSettingNames() {}

    @Override
    public String of(RunSetting setting) {
        return "“" + fieldOf(setting).label() + "”";
    }

    @Override
    public String withValue(RunSetting setting, String value) {
        return value + " in " + of(setting);
    }

    @Override
    public boolean offers(RunSetting setting) {
        return FIELDS.containsKey(setting);
    }

    /** Returns a fault as the form shows it. */
    FieldException refusalOf(SettingFault fault) {
        return new FieldException(fieldOf(fault.setting()).name(), fault.describe(this));
    }

    /** Returns the refusal of an input whose text is not of the kind that it takes. */
    FieldException refusalOfUnreadable(String name) {
        return FIELDS.values().stream()
                .filter(field -> field.name().equals(name))
                .findFirst()
                .orElse(new FormField(name, name))
                .refusal("This value cannot be read.");
    }

    private static FormField fieldOf(RunSetting setting) {
        return requireNonNull(FIELDS.get(setting), () -> "The form has no field for " + setting);
    }
}
