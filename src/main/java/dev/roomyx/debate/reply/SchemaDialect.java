package dev.roomyx.debate.reply;

/** The two kinds of schema that agents take. */
public enum SchemaDialect {
    /** A schema that hosted services and the agent CLIs take. */
    PORTABLE,
    /**
     * A stricter schema, for a server that decodes by grammar. It also bounds each body's length, and takes the targets in order,
     * so that the model can neither skip nor repeat one.
     */
    GRAMMAR
}
