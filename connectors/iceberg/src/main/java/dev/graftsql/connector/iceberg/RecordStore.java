package dev.graftsql.connector.iceberg;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.error.GraftException;
import dev.graftsql.storage.Location;
import dev.graftsql.table.TableContext;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.jspecify.annotations.Nullable;

/** A table whose record in one of Graft's catalogs has the pointer, in the properties that Iceberg uses in a Hive metastore. */
final class RecordStore extends PointerStore {
    static final String POINTER = "metadata_location";
    static final String PREVIOUS_POINTER = "previous_metadata_location";
    static final String TABLE_TYPE = "table_type";

    private static final Pattern NUMBERED = Pattern.compile("(\\d{1,9})-.*");

    /** Null for a table that is yet to be stored. */
    private final @Nullable String pointer;

    RecordStore(TableContext context, dev.graftsql.catalog.@Nullable Table stored) {
        super(context, (stored == null ? context.table() : stored).location());
        pointer = stored == null ? null : stored.properties().get(POINTER);
    }

    @Override
    Optional<String> known() {
        return Optional.ofNullable(pointer);
    }

    @Override
    Optional<String> latest() {
        var seen = new AtomicReference<@Nullable String>();
        update(record -> {
            seen.set(record.properties().get(POINTER));
            return record;
        });
        return Optional.ofNullable(seen.get());
    }

    @Override
    Object stampOf(Location file) {
        // It has a random name, and never changes.
        return file;
    }

    @Override
    void advance(@Nullable TableMetadata base, TableMetadata next) {
        String from = base == null ? null : base.metadataFileLocation();
        String file = metadataFileLocation(
                String.format(Locale.ROOT, "%05d-%s.metadata.json", numberAfter(from), UUID.randomUUID()));
        try {
            TableMetadataParser.overwrite(next, io.newOutputFile(file));
            if (from == null) {
                store(next, file);
                return;
            }
            move(from, next, file);
        } catch (CommitFailedException | AlreadyExistsException | NoSuchTableException e) {
            io.deleteFile(file);
            throw e;
        } catch (GraftException e) {
            throw e.condition().equals("CATALOG_UNAVAILABLE") ? new CommitStateUnknownException(e) : e;
        }
        CatalogUtil.deleteRemovedMetadataFiles(io, base, next);
    }

    private void store(TableMetadata first, String file) {
        try {
            context.store(pointing(context.table().withOptions(Map.of()).withProperties(Map.of()), first, file));
        } catch (GraftException e) {
            if (!e.condition().equals("TABLE_OR_VIEW_ALREADY_EXISTS")) {
                throw e;
            }
            if (!latest().equals(Optional.of(file))) {
                throw new AlreadyExistsException("%s", e.detail());
            }
        }
    }

    private void move(String from, TableMetadata next, String file) {
        var offered = new AtomicBoolean();
        try {
            update(record -> {
                String now = record.properties().get(POINTER);
                if (file.equals(now)) {
                    // An earlier try got through.
                    return record;
                }
                if (!from.equals(now)) {
                    throw new CommitFailedException("Another writer has committed first.");
                }
                offered.set(true);
                return pointing(record, next, file);
            });
        } catch (NoSuchTableException e) {
            // A lender's record, or one that has been renamed, may have taken the pointer before.
            throw offered.get() ? new CommitStateUnknownException(e) : e;
        }
    }

    private void update(UnaryOperator<dev.graftsql.catalog.Table> change) {
        try {
            context.updatePointer(change);
        } catch (GraftException e) {
            throw switch (e.condition()) {
                case "TABLE_OR_VIEW_NOT_FOUND" -> new NoSuchTableException("%s", e.detail());
                case CatalogChange.CONFLICT -> new CommitFailedException("%s", e.detail());
                default -> e;
            };
        }
    }

    private static int numberAfter(@Nullable String file) {
        Matcher name = NUMBERED.matcher(file == null ? "" : Location.parse(file).name());
        return name.matches() ? Integer.parseInt(name.group(1)) + 1 : 0;
    }

    private static dev.graftsql.catalog.Table pointing(
            dev.graftsql.catalog.Table record, TableMetadata table, String file) {
        Map<String, String> properties = new HashMap<>(record.properties());
        Optional.ofNullable(properties.put(POINTER, file)).ifPresent(old -> properties.put(PREVIOUS_POINTER, old));
        properties.put(TABLE_TYPE, "ICEBERG");
        return record.withProperties(properties)
                .withSchema(SqlTypes.plain(table.schema()))
                .withComment(table.properties().get("comment"));
    }
}
