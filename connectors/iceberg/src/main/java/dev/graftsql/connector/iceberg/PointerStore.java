package dev.graftsql.connector.iceberg;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.graftsql.error.GraftException;
import dev.graftsql.storage.Location;
import dev.graftsql.table.TableContext;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.util.LocationUtil;
import org.jspecify.annotations.Nullable;

/** A store of Graft's own making: metadata files, and some pointer to the present one. */
abstract class PointerStore implements Store, TableOperations {
    /** By the table's folder and the file's stamp. */
    private static final Cache<List<Object>, TableMetadata> PARSED = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(20_000)
            .<List<Object>, TableMetadata>weigher(
                    (_, table) -> 100 + table.snapshots().size())
            .build();

    final TableContext context;
    final StorageIO io;

    private @Nullable TableMetadata current;

    /** Whether a commit has left {@link #current} behind. */
    private boolean advanced;

    /** Until its commit, a new table has metadata that no pointer leads to. */
    private @Nullable TableMetadata staged;

    PointerStore(TableContext context, String folder) {
        this.context = context;
        this.io = StorageIO.of(context, context.files(), folder);
    }

    /** The metadata file that the pointer leads to at this moment. */
    abstract Optional<String> latest();

    /** The same as the statement has found it, which may be cheaper to tell. */
    Optional<String> known() {
        return latest();
    }

    /**
     * Stores the next metadata, and moves the pointer to it if it is still at the base. What it throws must be a {@link
     * CleanableFailure} only if the pointer has not moved.
     */
    abstract void advance(@Nullable TableMetadata base, TableMetadata next);

    /** What tells a metadata file from any other, and from an earlier one of its name. */
    abstract Object stampOf(Location file);

    private TableMetadata read(String file) {
        return PARSED.get(
                List.of(io.folder(), file, stampOf(io.locate(file))),
                _ -> Library.call(() -> TableMetadataParser.read(io, file)));
    }

    /** Every query does this, so it may be called outside {@link Library}. */
    @Override
    public TableOperations open() {
        current = read(known().orElseThrow(() -> new GraftException(
                "PATH_NOT_FOUND", "There is no Iceberg table in " + io.folder().display() + ".")));
        return this;
    }

    @Override
    public boolean exists() {
        return known().isPresent();
    }

    @Override
    public Transaction create(Definition table) {
        staged = TableMetadata.newTableMetadata(
                table.schema(), table.spec(), io.folder().toString(), table.properties());
        return Transactions.createTableTransaction(io.folder().name(), this, staged, _ -> {});
    }

    @Override
    public Transaction replace(Definition table) {
        TableMetadata old = open().current();
        return Premise.ofNoCommit(
                io.folder().name(),
                this,
                old.buildReplacement(
                        table.schema(), table.spec(), SortOrder.unsorted(), old.location(), table.properties()));
    }

    @Override
    public @Nullable TableMetadata current() {
        return advanced ? refresh() : current;
    }

    @Override
    public @Nullable TableMetadata refresh() {
        String file =
                latest().orElseThrow(() -> new NoSuchTableException("The table was dropped or renamed meanwhile."));
        if (current == null || !file.equals(current.metadataFileLocation())) {
            TableMetadata next = read(file);
            if (!Objects.equals(next.uuid(), described().uuid()) && described().uuid() != null) {
                throw new NoSuchTableException("The table was dropped meanwhile, and another has taken its place.");
            }
            current = next;
        }
        advanced = false;
        return current;
    }

    @Override
    public void commit(@Nullable TableMetadata base, TableMetadata next) {
        if (base != current) {
            throw new CommitFailedException("The table has changed.");
        }
        if (base != next) {
            Refusal.verified(() -> advance(base, next), base, next, () -> latest().map(this::read));
            advanced = true;
        }
    }

    @Override
    public FileIO io() {
        return io;
    }

    @Override
    public String metadataFileLocation(String name) {
        TableMetadata table = described();
        String folder = table.property(
                TableProperties.WRITE_METADATA_LOCATION,
                LocationUtil.stripTrailingSlash(table.location()) + "/metadata");
        return LocationUtil.stripTrailingSlash(folder) + "/" + name;
    }

    @Override
    public LocationProvider locationProvider() {
        return Store.locations(described());
    }

    private TableMetadata described() {
        return Objects.requireNonNull(current == null ? staged : current);
    }
}
