package dev.graftsql.connector.jdbc;

import dev.graftsql.error.GraftException;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.setting.Secrets;
import dev.graftsql.table.TableContext;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The options of a table or a catalog. Those that are not Spark's or Graft's own are the driver's. */
final class JdbcOptions {
    /** These change how rows are moved, and neither where they are nor who asks. */
    private static final Set<String> TUNING = words(
            "partitionColumn lowerBound upperBound numPartitions fetchsize batchsize"
                    + " queryTimeout pushDownPredicate pushDownLimit isolationLevel cascadeTruncate createTableOptions createTableColumnTypes");

    private static final Set<String> OWN =
            words("url dbtable query prepareQuery driver driverJar sessionInitStatement customSchema"
                    + " preferTimestampNTZ truncate pushDownAggregate pushDownOffset pushDownTableSample");
    private static final Set<String> UNSUPPORTED =
            words("keytab principal refreshKrb5Config connectionProvider hint tableComment");

    private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private JdbcOptions(Map<String, String> base, Map<String, String> overrides) {
        values.putAll(base);
        values.putAll(overrides);
        for (String key : values.keySet()) {
            if (UNSUPPORTED.contains(key)) {
                throw GraftException.unsupported("the JDBC option " + key);
            }
        }
        if (!get("url").orElse("").startsWith("jdbc:")) {
            throw invalid("The option url is needed, and begins with jdbc:.");
        }
    }

    static JdbcOptions of(TableContext context) {
        return new JdbcOptions(context.table().options(), context.options());
    }

    static JdbcOptions ofCatalog(Map<String, String> options) {
        JdbcOptions all = new JdbcOptions(Map.of("preferTimestampNTZ", "true"), options);
        for (String key : words("dbtable query prepareQuery customSchema partitionColumn createTableColumnTypes")) {
            if (all.get(key).isPresent()) {
                throw invalid("The option " + key + " is for one table, and not for a catalog.");
            }
        }
        return all;
    }

    /** A catalog's options, with those that a statement gives one of its tables. */
    JdbcOptions tunedBy(TableContext context) {
        Map<String, String> given = new HashMap<>(context.table().options());
        given.putAll(context.options());
        for (String key : given.keySet()) {
            if (!TUNING.contains(key)) {
                throw invalid("A table of a database catalog has no option " + key + ". It has: "
                        + String.join(", ", TUNING) + ".");
            }
        }
        return new JdbcOptions(values, given);
    }

    private static Set<String> words(String text) {
        Set<String> words = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        words.addAll(List.of(text.split(" ")));
        return words;
    }

    String url() {
        return get("url").orElseThrow();
    }

    Optional<String> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    boolean flag(String key, boolean otherwise) {
        String text = values.getOrDefault(key, String.valueOf(otherwise));
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw invalid("The option " + key + " is true or false, and not '" + text + "'.");
        }
        return Boolean.parseBoolean(text);
    }

    int number(String key, int least, int otherwise) {
        String text = values.getOrDefault(key, String.valueOf(otherwise)).strip();
        if (!text.matches("-?\\d{1,10}") || Long.parseLong(text) < least || Long.parseLong(text) > Integer.MAX_VALUE) {
            throw invalid(
                    "The option " + key + " is a whole number of at least " + least + ", and not '" + text + "'.");
        }
        return Integer.parseInt(text);
    }

    /** An option that lists some of the columns with other types, as {@code id BIGINT, name STRING} does. */
    StructType retype(String key, StructType columns, SessionContext session) {
        String text = values.getOrDefault(key, "");
        if (text.isBlank()) {
            return columns;
        }
        List<StructField> fields = new ArrayList<>(columns.fields());
        for (StructField given : ((StructType) session.parser().parseDataType("STRUCT<" + text + ">")).fields()) {
            int index = columns.indexOf(given.name());
            if (index < 0) {
                throw invalid(
                        "The option " + key + " names " + Identifiers.quote(given.name()) + ", which is no column.");
            }
            fields.set(index, fields.get(index).withType(given.type()));
        }
        return new StructType(fields);
    }

    boolean namesSameTable(Map<String, String> other) {
        JdbcOptions that = new JdbcOptions(other, Map.of());
        return Stream.of("url", "dbtable", "sessionInitStatement").allMatch(key -> get(key).equals(that.get(key)))
                && address().equals(that.address());
    }

    /** The driver's options may choose the schema. */
    private Map<String, String> address() {
        Map<String, String> address = forDriver();
        address.keySet().removeIf(Secrets::isSecretKey);
        return address;
    }

    Map<String, String> forDriver() {
        Map<String, String> rest = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        rest.putAll(values);
        rest.keySet().removeIf(key -> OWN.contains(key) || TUNING.contains(key));
        return rest;
    }

    /** A driver's message, which may repeat what the driver was given. */
    String withoutSecrets(String message) {
        String shown = message.replace(url(), Secrets.HIDDEN);
        for (Map.Entry<String, String> option : values.entrySet()) {
            if (!option.getValue().isEmpty() && Secrets.isSecret(option.getKey(), option.getValue())) {
                shown = shown.replace(option.getValue(), Secrets.HIDDEN);
            }
        }
        return Secrets.hide(shown);
    }

    static GraftException invalid(String message) {
        return new GraftException("INVALID_OPTIONS.JDBC", message);
    }
}
