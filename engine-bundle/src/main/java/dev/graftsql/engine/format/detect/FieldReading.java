package dev.graftsql.engine.format.detect;

import dev.graftsql.engine.cast.GuessedTypes;
import dev.graftsql.engine.format.csv.CsvColumns;
import dev.graftsql.engine.format.detect.DecimalMarks.Confidence;
import dev.graftsql.engine.format.field.FieldFormats;
import dev.graftsql.engine.format.field.FieldParser;
import dev.graftsql.engine.format.spelling.ColumnProfile;
import dev.graftsql.engine.format.spelling.LooseFields;
import dev.graftsql.engine.format.spelling.LooseTimestamp.Order;
import dev.graftsql.engine.format.spelling.NumberProfile;
import dev.graftsql.format.DataFile;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.type.Storage;
import dev.graftsql.type.StructField;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** How one field of one CSV file is read, and the column that it makes with those of its name in other files. */
record FieldReading(DataFile file, CsvSurvey survey, int field, String name, DecimalMarks.Choice choice) {
    /** The column that holds the values of all these fields. Its comment says what was decided, where that is not obvious. */
    static StructField infer(List<FieldReading> all, FormatOptions options) {
        StructField text = new StructField(all.getFirst().name, AtomicType.STRING);
        List<FieldReading> fields =
                all.stream().filter(field -> !field.profile().isEmpty()).toList();
        if (fields.isEmpty()
                || fields.stream().anyMatch(field -> field.profile().isText())
                || !options.getBoolean("inferSchema", true)) {
            return text;
        }
        for (FieldReading field : fields) {
            Optional<String> doubt = field.ambiguity();
            if (doubt.isPresent()) {
                options.warn("The column `" + text.name() + "` stays text, since in " + field.file + " " + doubt.get()
                        + ".");
                return text.withMetadata(StructField.COMMENT, "text, since " + doubt.get());
            }
        }
        DataType type = typeOf(fields);
        warnOfDoubt(fields, type, options);
        String comment = fields.stream()
                .flatMap(field -> field.comment(type).stream())
                .distinct()
                .collect(Collectors.joining("; "));
        StructField column = GuessedTypes.mark(text.withType(type));
        return comment.isEmpty() ? column : column.withMetadata(StructField.COMMENT, comment);
    }

    private static DataType typeOf(List<FieldReading> fields) {
        if (fields.stream().allMatch(FieldReading::isNumbers)) {
            NumberProfile all = new NumberProfile('.');
            fields.forEach(field -> all.merge(field.numbers()));
            return all.isPossible() ? all.type(false) : AtomicType.STRING;
        }
        Set<DataType> types = fields.stream().map(FieldReading::otherType).collect(Collectors.toSet());
        boolean someTimes = types.equals(Set.of(AtomicType.DATE, AtomicType.TIMESTAMP_NTZ))
                && fields.stream().allMatch(field -> field.profile().temporal().order() != null);
        return types.size() == 1 ? types.iterator().next() : someTimes ? AtomicType.TIMESTAMP_NTZ : AtomicType.STRING;
    }

    /** Says so if fields are read as fractions with a mark that is only the likelier one. */
    static void warnOfDoubt(List<FieldReading> fields, DataType type, FormatOptions options) {
        fields.stream()
                .filter(field -> field.choice.confidence() != Confidence.SURE && LooseFields.isNumber(type))
                .findFirst()
                .ifPresent(field -> options.warn("In " + field.file + ", the column `" + field.name
                        + "` is read with '" + field.mark(type)
                        + "' as its decimal mark. If that is wrong, use read_csv(path, decimalSeparator => '"
                        + (field.mark(type) == '.' ? ',' : '.') + "')."));
    }

    private ColumnProfile profile() {
        return survey.columns().get(field);
    }

    private NumberProfile numbers() {
        return profile().numbers(choice.mark());
    }

    private boolean isNumbers() {
        return otherType() == AtomicType.STRING;
    }

    /** STRING for numbers, whose type depends on all files. */
    private DataType otherType() {
        ColumnProfile profile = profile();
        return profile.patterned()
                .orElse(
                        profile.isBoolean()
                                ? AtomicType.BOOLEAN
                                : profile.temporal().isPossible()
                                        ? profile.temporal().type()
                                        : AtomicType.STRING);
    }

    /** Why values that look typed stay text, and what to say to have them read. */
    private Optional<String> ambiguity() {
        if (profile().patterned().isPresent()) {
            return Optional.empty();
        }
        if ((survey.layout().quotesMeanText() && profile().isNeedlesslyQuoted())
                || (isNumbers() && numbers().isSpacedWhole())) {
            return Optional.of((profile().isNeedlesslyQuoted()
                            ? "its values are quoted as text"
                            : "its numbers have spaces, as codes do")
                    + "; read_csv(path, schema => '...') gives it a type");
        }
        if (profile().temporal().isPossible() && profile().temporal().order() == null) {
            return Optional.of("its dates could have the day or the month first; say which, as in read_csv(path, "
                    + (otherType() == AtomicType.DATE
                            ? "dateFormat => 'd/M/yyyy')"
                            : "timestampFormat => 'd/M/yyyy H:mm')"));
        }
        return isNumbers() && choice.confidence() == Confidence.OPEN
                ? Optional.of(
                        "the marks in its numbers could be decimal ones or not; say which is, as in read_csv(path, decimalSeparator => ',')")
                : Optional.empty();
    }

    private Optional<String> comment(DataType type) {
        Order order = profile().temporal().order();
        if (LooseFields.isTemporal(type) && profile().patterned().isEmpty() && order != Order.YEAR_FIRST) {
            return Optional.of(order == Order.DAY_FIRST ? "day first" : "month first");
        }
        return !LooseFields.isNumber(type)
                ? Optional.empty()
                : choice.mark() == ',' && numbers().scale() > 0
                        ? Optional.of("decimal comma")
                        : Optional.of("thousands separated")
                                .filter(_ -> numbers().hasGroups());
    }

    /** In a column that is declared whole, an open mark can only separate thousands. */
    private char mark(DataType type) {
        boolean whole = !(type instanceof DecimalType) && type.storage() != Storage.DOUBLE;
        char other = choice.mark() == '.' ? ',' : '.';
        boolean swap = whole
                && choice.confidence() == Confidence.OPEN
                && numbers().scale() > 0
                && profile().numbers(other).isPossible();
        return swap ? other : choice.mark();
    }

    /** One thread's parser. */
    FieldParser parser(StructField column, FormatOptions options) {
        DataType type = column.type();
        // Numbers reach the strict parser with a decimal point, whatever the locale.
        FormatOptions strict = LooseFields.isNumber(type) ? FormatOptions.of(Map.of(), options.zone()) : options;
        boolean loose = LooseFields.isTemporal(type) && !new FieldFormats(options).hasPattern(type);
        return LooseFields.parser(
                type,
                CsvColumns.parserOf(column, strict),
                mark(type),
                loose ? profile().temporal().order() : null,
                options);
    }
}
