package dev.graftsql.engine.format.detect;

import dev.graftsql.engine.format.lines.ParseMode;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.FormatOptions;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The options of {@code read_csv} and {@code read_json}. A misspelt one is refused, since ignoring it could misread a file. */
final class ReadOptions {
    private static final String COMMON =
            "path schema encoding charset mode inferSchema dateFormat timestampFormat timestampNTZFormat timeZone locale basePath pathGlobFilter"
                    + " recursiveFileLookup modifiedBefore modifiedAfter ignoreCorruptFiles ignoreMissingFiles multiLine ";

    static final String CSV = COMMON
            + "sep delimiter header skipRows skipEmptyRows skipTotalRow quote escape comment nullValue decimalSeparator ignoreLeadingWhiteSpace ignoreTrailingWhiteSpace";
    static final String JSON = COMMON
            + "allowComments allowUnquotedFieldNames allowSingleQuotes allowNumericLeadingZeros allowNonNumericNumbers"
            + " allowBackslashEscapingAnyCharacter allowUnquotedControlChars allowTrailingCommas";

    private ReadOptions() {}

    /** The options, checked, in the mode FAILFAST unless they name another. */
    static FormatOptions check(FormatOptions options, String known, String function) {
        List<String> names = List.of(known.split(" ", -1));
        for (String given : options.asMap().keySet()) {
            if (names.stream().noneMatch(given::equalsIgnoreCase)) {
                throw new GraftException(
                        "UNRECOGNIZED_PARAMETER_NAME",
                        function + " has no option " + given + ". It has: "
                                + String.join(", ", names.subList(1, names.size())) + ".");
            }
        }
        if (options.get("mode")
                .filter(mode -> Stream.of(ParseMode.values())
                        .noneMatch(each -> each.name().equalsIgnoreCase(mode)))
                .isPresent()) {
            throw options.invalid("mode", "FAILFAST, PERMISSIVE or DROPMALFORMED");
        }
        if (options.get("decimalSeparator")
                .filter(mark -> !mark.equals(".") && !mark.equals(","))
                .isPresent()) {
            throw options.invalid("decimalSeparator", "a point or a comma");
        }
        return options.withDefaults(Map.of("mode", ParseMode.FAILFAST.name()));
    }

    /** The decimal mark that {@code decimalSeparator} gives, or else {@code locale}. */
    static Optional<Character> decimalMark(FormatOptions options) {
        return options.get("decimalSeparator")
                .map(mark -> mark.charAt(0))
                .or(() -> options.get("locale")
                        .map(tag -> DecimalFormatSymbols.getInstance(Locale.forLanguageTag(tag)))
                        .map(symbols -> symbols.getDecimalSeparator() == ',' ? ',' : '.'));
    }
}
