package dev.graftsql.examples.accesspolicy;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import dev.graftsql.error.GraftException;
import dev.graftsql.extension.Parser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a policy file strictly: a misspelt or repeated key that was skipped would leave data open. */
final class PolicyReader {
    /** Jackson's default pool is thread-local, which would keep the plugin loaded. */
    static final JsonFactory JSON = JsonFactory.builder()
            .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    static final List<String> DEFAULT_DATABASE = List.of("spark_catalog", "default");

    private final JsonParser json;
    private final Parser sql;

    private PolicyReader(JsonParser json, Parser sql) {
        this.json = json;
        this.sql = sql;
    }

    static Policy read(byte[] content, Parser sql) throws IOException {
        try (JsonParser json = JSON.createParser(content)) {
            return new PolicyReader(json, sql).policy();
        }
    }

    private Policy policy() throws IOException {
        List<TableRule> rules = null;
        require(json.nextToken() == JsonToken.START_OBJECT, "an object");
        for (String key; (key = json.nextFieldName()) != null; ) {
            switch (key) {
                case "version" -> require(json.nextIntValue(0) == 1, "version 1");
                case "rules" -> rules = rules();
                // Files of version 1 may have it. Every path is now for admins, unless graft.paths.open has it.
                case "adminPaths" -> texts();
                default -> throw expected("rules or version, not " + key);
            }
        }
        require(json.nextToken() == null, "the end of the file");
        if (rules == null) {
            throw expected("the key rules");
        }
        return new Policy(rules);
    }

    private List<TableRule> rules() throws IOException {
        List<TableRule> rules = new ArrayList<>();
        require(json.nextToken() == JsonToken.START_ARRAY, "an array of rules");
        while (json.nextToken() != JsonToken.END_ARRAY) {
            require(json.hasToken(JsonToken.START_OBJECT), "a rule");
            rules.add(rule());
        }
        return rules;
    }

    private TableRule rule() throws IOException {
        List<String> table = List.of();
        List<String> except = List.of();
        boolean deny = false;
        String filter = null;
        Map<String, String> masks = Map.of();
        for (String key; (key = json.nextFieldName()) != null; ) {
            switch (key) {
                case "table" -> table = tableName();
                case "except" -> except = texts();
                case "deny" -> {
                    require(json.nextToken().isBoolean(), "true or false");
                    deny = json.getBooleanValue();
                }
                case "filter" -> filter = expression();
                case "masks" -> masks = masks();
                default -> throw expected("table, except, deny, filter or masks, not " + key);
            }
        }
        require(!table.isEmpty(), "the key table in each rule");
        return new TableRule(table, Set.copyOf(except), deny, filter, masks);
    }

    private List<String> tableName() throws IOException {
        String name = text();
        require(name.matches("\\w+(\\.\\w+){0,2}"), "a name such as default.people");
        return complete(List.of(name.split("\\.", -1)), DEFAULT_DATABASE);
    }

    /** Catalog, database and name, in lower case. */
    static List<String> complete(List<String> name, List<String> database) {
        return Stream.concat(database.stream().limit(Math.max(0, 3 - name.size())), name.stream())
                .map(part -> part.toLowerCase(Locale.ROOT))
                .toList();
    }

    private Map<String, String> masks() throws IOException {
        Map<String, String> masks = new HashMap<>();
        require(json.nextToken() == JsonToken.START_OBJECT, "an object of masks");
        for (String column; (column = json.nextFieldName()) != null; ) {
            require(masks.put(column.toLowerCase(Locale.ROOT), expression()) == null, "one mask for " + column);
        }
        return masks;
    }

    private String expression() throws IOException {
        String text = text();
        try {
            sql.parseExpression(text);
        } catch (GraftException e) {
            throw expected("an SQL expression: " + e.detail());
        }
        return text;
    }

    private List<String> texts() throws IOException {
        List<String> texts = new ArrayList<>();
        require(json.nextToken() == JsonToken.START_ARRAY, "an array of strings");
        while (json.nextToken() != JsonToken.END_ARRAY) {
            require(json.hasToken(JsonToken.VALUE_STRING), "a string");
            texts.add(json.getText());
        }
        return texts;
    }

    private String text() throws IOException {
        require(json.nextToken() == JsonToken.VALUE_STRING, "a string");
        return json.getText();
    }

    private void require(boolean met, String what) throws JsonParseException {
        if (!met) {
            throw expected(what);
        }
    }

    private JsonParseException expected(String what) {
        return new JsonParseException(json, "Expected " + what);
    }
}
