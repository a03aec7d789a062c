package dev.graftsql.catalog.hive;

import dev.graftsql.catalog.CatalogConfiguration;
import dev.graftsql.catalog.ExternalCatalog;
import dev.graftsql.catalog.ExternalCatalogProvider;
import dev.graftsql.error.GraftException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** The backend {@code hive}, with the options {@code uris} and {@code timeout}. */
@Component
public final class HiveCatalogProvider implements ExternalCatalogProvider {
    private static final String DEFAULT_TIMEOUT = "20";
    /** The most that a socket takes. */
    private static final Duration LONGEST_TIMEOUT = Duration.ofMillis(Integer.MAX_VALUE);

    @Override
    public String name() {
        return "hive";
    }

    @Override
    public ExternalCatalog open(CatalogConfiguration configuration) {
        for (String option : configuration.options().keySet()) {
            if (!Set.of("uris", "timeout").contains(option)) {
                throw invalid("The hive backend has no option `" + option + "`; it has `uris` and `timeout`.");
            }
        }
        if (configuration
                .setting("hive.metastore.sasl.enabled")
                .filter(Boolean::parseBoolean)
                .isPresent()) {
            throw GraftException.unsupported("a metastore that needs Kerberos (hive.metastore.sasl.enabled)");
        }
        String uris = option(configuration, "uris", "hive.metastore.uris")
                .orElseThrow(
                        () -> invalid(
                                "The hive backend needs the option `uris` or the setting hive.metastore.uris, such as thrift://host:9083."));
        String timeout = option(configuration, "timeout", "hive.metastore.client.socket.timeout")
                .orElse(DEFAULT_TIMEOUT);
        var metastore = new Metastore(
                Stream.of(uris.split(",")).map(HiveCatalogProvider::address).toList(), duration(timeout));
        metastore.ping();
        return new HiveCatalog(metastore);
    }

    private static Optional<String> option(CatalogConfiguration configuration, String name, String setting) {
        return Optional.ofNullable(configuration.options().get(name))
                .or(() -> configuration.setting(setting))
                .map(String::strip)
                .filter(text -> !text.isEmpty());
    }

    /** As Hive writes it: seconds, unless a unit follows. Zero is no limit. */
    static Duration duration(String text) {
        Matcher parts = Pattern.compile("(\\d{1,9}) *([a-z]*)").matcher(text.toLowerCase(Locale.ROOT));
        ChronoUnit unit = switch (parts.matches() ? parts.group(2) : "?") {
            case "ms", "msec", "msecs" -> ChronoUnit.MILLIS;
            case "", "s", "sec", "secs", "second", "seconds" -> ChronoUnit.SECONDS;
            case "m", "min", "mins", "minute", "minutes" -> ChronoUnit.MINUTES;
            case "h", "hour", "hours" -> ChronoUnit.HOURS;
            case "d", "day", "days" -> ChronoUnit.DAYS;
            default ->
                throw invalid("The metastore's timeout is a time such as 20, 500ms or 5min, not '" + text + "'.");
        };
        Duration duration = Duration.of(Long.parseLong(parts.group(1)), unit);
        return duration.isZero() || duration.compareTo(LONGEST_TIMEOUT) > 0 ? LONGEST_TIMEOUT : duration;
    }

    private static Metastore.Address address(String uri) {
        Matcher parts = Pattern.compile("thrift://([\\w.-]+|\\[[\\p{XDigit}:]+]):(\\d{1,5})/?")
                .matcher(uri.strip());
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > 0xFFFF) {
            throw invalid("'" + uri + "' is not a metastore's address, which reads thrift://host:port.");
        }
        return new Metastore.Address(parts.group(1), Integer.parseInt(parts.group(2)));
    }

    private static GraftException invalid(String message) {
        return new GraftException("INVALID_CATALOG_OPTION", message);
    }
}
