package dev.graftsql.testkit;

import static dev.graftsql.catalog.CatalogChange.create;
import static dev.graftsql.catalog.CatalogChange.drop;
import static dev.graftsql.catalog.CatalogChange.replace;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.graftsql.catalog.Buckets;
import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.CatalogConfiguration;
import dev.graftsql.catalog.CatalogFunction;
import dev.graftsql.catalog.CatalogObject;
import dev.graftsql.catalog.Database;
import dev.graftsql.catalog.ExternalCatalog;
import dev.graftsql.catalog.HiveStorage;
import dev.graftsql.catalog.ObjectKey;
import dev.graftsql.catalog.ObjectKind;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.PluginEntry;
import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.catalog.TableStatistics;
import dev.graftsql.catalog.ViewDefinition;
import dev.graftsql.error.GraftException;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.CharType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DayTimeIntervalType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.type.IntervalField;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.type.VarcharType;
import dev.graftsql.type.YearMonthIntervalType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every catalog backend must do. A backend's test extends this class and implements {@link #open()}.
 *
 * <p>Each test works in a database of its own and drops it afterwards, so tests may share one server.
 */
public abstract class ExternalCatalogContract {
    private final String database = "contract_" + UUID.randomUUID().toString().replace("-", "");
    private @Nullable Path folder;
    private @Nullable ExternalCatalog catalog;

    /** Opens the backend. Called again within a test, it must open the same store, if the backend is persistent. */
    protected abstract ExternalCatalog open();

    /** An empty folder for this test. */
    protected final Path folder() {
        return Objects.requireNonNull(folder);
    }

    /** The backend under test. */
    protected final ExternalCatalog catalog() {
        return Objects.requireNonNull(catalog);
    }

    /** The name of this test's database. */
    protected final String database() {
        return database;
    }

    /** A configuration for a catalog named {@code contract}, whose home is {@link #folder()}. */
    protected final CatalogConfiguration configuration(Map<String, String> options) {
        record Configuration(String catalogName, Map<String, String> options, Optional<Path> home)
                implements CatalogConfiguration {
            @Override
            public Optional<String> setting(String key) {
                return Optional.empty();
            }
        }
        return new Configuration("contract", options, Optional.of(folder()));
    }

    /** A managed Parquet table with one column, {@code Id}. */
    protected final Table table(String name) {
        return Table.of(database, name, TableKind.MANAGED, StructType.of(new StructField("Id", AtomicType.LONG)))
                .withProvider("parquet")
                .withLocation(location(name))
                .withOwner("owner");
    }

    /** Like {@link #table}, and partitioned by {@code Region} and {@code day}. */
    protected final Table partitionedTable(String name) {
        return table(name)
                .withSchema(StructType.of(
                        new StructField("Id", AtomicType.LONG),
                        new StructField("Region", AtomicType.STRING),
                        new StructField("day", AtomicType.INT)))
                .withPartitionColumns(List.of("Region", "day"));
    }

    /** A partition of a {@link #partitionedTable}. */
    protected final Partition partition(String table, String region, String day) {
        return Partition.of(
                database,
                table,
                List.of(region, day),
                location(table + "/" + Integer.toHexString(region.hashCode()) + "/" + day));
    }

    /** Asserts that an action fails with this condition. */
    protected static void assertRefused(String condition, Executable action) {
        assertEquals(condition, assertThrows(GraftException.class, action).condition());
    }

    @BeforeEach
    final void createDatabase(@TempDir Path temporary) {
        folder = temporary;
        catalog = open();
        apply(create(Database.of(database, location("warehouse")).withOwner("owner")));
    }

    @AfterEach
    final void dropDatabase() {
        if (catalog == null) {
            return;
        }
        try (ExternalCatalog backend = catalog()) {
            for (ObjectKind kind : List.of(ObjectKind.TABLE, ObjectKind.FUNCTION)) {
                children(kind).forEach(key -> apply(drop(stored(key))));
            }
            backend.database(database).ifPresent(found -> apply(drop(found)));
        }
    }

    @Test
    final void databasesAreCreatedAlteredAndDropped() {
        Database found = catalog().database(database.toUpperCase(Locale.ROOT)).orElseThrow();
        assertTrue(catalog().list(ObjectKind.DATABASE, null).contains(found.key()));
        assertRefused("SCHEMA_ALREADY_EXISTS", () -> apply(create(found)));
        Database altered = found.withProperties(Map.of("Team", "sales"));
        apply(replace(found, altered));
        assertStored(altered);
        assertRefused(CatalogChange.CONFLICT, () -> apply(drop(found)));
        apply(drop(stored(found.key())));
        assertEquals(Optional.empty(), catalog().database(database));
        assertRoundTrip(altered.withComment("It's a comment"));
    }

    @Test
    final void aDatabaseWithTablesOrFunctionsIsNotDropped() {
        for (CatalogObject child : List.of(table("t"), CatalogFunction.of(database, "f", "a.B", List.of()))) {
            apply(create(child));
            assertRefused("SCHEMA_NOT_EMPTY", () -> apply(drop(stored(ObjectKey.database(database)))));
            apply(drop(stored(child.key())));
        }
    }

    @Test
    final void whatIsMissingReadsAsEmptyAndTakesNoChildren() {
        assertEquals(Optional.empty(), catalog().table(database, "absent"));
        assertEquals(Optional.empty(), catalog().table("absent", "t"));
        assertEquals(
                Optional.empty(), catalog().find(partition("absent", "a", "1").key()));
        assertEquals(List.of(), catalog().read(List.of()));
        for (ObjectKind kind : List.of(ObjectKind.TABLE, ObjectKind.FUNCTION, ObjectKind.ENTRY)) {
            assertEquals(List.of(), catalog().list(kind, ObjectKey.database("absent")));
        }
        assertEquals(
                List.of(), catalog().list(ObjectKind.PARTITION, table("absent").key()));
        assertRefused("SCHEMA_NOT_FOUND", () -> apply(create(table("t").withName("absent", "t"))));
        assertRefused("SCHEMA_NOT_FOUND", () -> apply(create(CatalogFunction.of("absent", "f", "a.B", List.of()))));
        assertRefused("SCHEMA_NOT_FOUND", () -> apply(create(PluginEntry.of("absent", "plugin", "key", ""))));
        assertRefused("TABLE_OR_VIEW_NOT_FOUND", () -> apply(create(partition("absent", "a", "1"))));
    }

    @Test
    final void schemasKeepEveryTypeTheirCaseAndTheirMetadata() {
        List<DataType> types =
                new ArrayList<>(EnumSet.complementOf(EnumSet.of(AtomicType.NULL, AtomicType.CALENDAR_INTERVAL)));
        types.addAll(List.of(
                new DecimalType(38, 9),
                new CharType(3),
                new VarcharType(70),
                YearMonthIntervalType.YEAR_TO_MONTH,
                new DayTimeIntervalType(IntervalField.HOUR, IntervalField.MINUTE),
                new ArrayType(new VarcharType(2), false),
                new MapType(
                        AtomicType.STRING, StructType.of(new StructField("a b.C", AtomicType.DATE, false)), false)));
        List<StructField> fields = new ArrayList<>();
        for (int index = 0; index < 200; index++) {
            fields.add(new StructField("Column_" + index, types.get(index % types.size()))
                    .withMetadata(StructField.COMMENT, "café \"" + index + "\"")
                    .withMetadata("CURRENT_DEFAULT", "NULL"));
        }
        assertRoundTrip(table("wide").withSchema(new StructType(fields)));
    }

    @Test
    final void tablesKeepTheirStorage() {
        assertRoundTrip(table("plain").withComment("a comment").withProperties(Map.of("Key.a", "value", "empty", "")));
        assertRoundTrip(table("csv")
                .withKind(TableKind.EXTERNAL)
                .withProvider("CSV")
                .withLocation(location("a b%20c"))
                .withOptions(Map.of("header", "true", "nullValue", "\\N")));
        assertRoundTrip(table("hive_text")
                .withProvider(Table.HIVE_PROVIDER)
                .withHiveStorage(HiveStorage.TEXT)
                .withOptions(Map.of("field.delim", "\t", "serialization.format", "\t")));
        assertRoundTrip(table("bucketed").withBuckets(new Buckets(4, List.of("Id"), List.of("Id"))));
        assertRoundTrip(partitionedTable("untracked").withTracksPartitions(false));
        assertEquals(5, children(ObjectKind.TABLE).size());
        assertEquals(5, catalog().read(children(ObjectKind.TABLE)).size());
    }

    @Test
    final void aTableMayHaveNoLocation() {
        assertRoundTrip(table("linked")
                .withKind(TableKind.EXTERNAL)
                .withProvider("jdbc")
                .withLocation("")
                .withOptions(Map.of("url", "jdbc:sqlite:/data/shop.db", "dbtable", "t")));
    }

    @Test
    final void viewsKeepTheirDefinition() {
        assertRoundTrip(Table.of(database, "v", TableKind.VIEW, StructType.of(new StructField("Total", AtomicType.INT)))
                .withOwner("owner")
                .withView(new ViewDefinition(
                        "SELECT 1 AS One\n-- 'é'",
                        List.of("spark_catalog", database),
                        List.of("One"),
                        Map.of("spark.sql.ansi.enabled", "false"),
                        "COMPENSATION")));
    }

    @Test
    final void statisticsAreSetAndCleared() {
        apply(create(table("t")));
        Table analyzed = table("t")
                .withStatistics(new TableStatistics(
                        1234, 56L, Map.of("Id", new TableStatistics.Column(50L, 0L, "-1", "99", 8L, 8L))));
        apply(replace(stored(analyzed.key()), analyzed));
        assertStored(analyzed);
        apply(replace(stored(analyzed.key()), table("t")));
        assertStored(table("t"));
    }

    @Test
    final void aStaleVersionIsRefused() {
        apply(create(table("t")));
        assertRefused("TABLE_OR_VIEW_ALREADY_EXISTS", () -> apply(create(table("T"))));
        Table first = (Table) stored(table("t").key());
        assertEquals(first.version(), stored(first.key()).version());
        apply(replace(first, first.withComment("second")));
        assertNotEquals(first.version(), stored(first.key()).version());
        assertRefused(CatalogChange.CONFLICT, () -> apply(replace(first, first.withComment("third"))));
        assertRefused(CatalogChange.CONFLICT, () -> apply(drop(first)));
        assertStored(first.withComment("second"));
        CatalogObject second = stored(first.key());
        apply(drop(second));
        assertRefused(CatalogChange.CONFLICT, () -> apply(drop(second)));
    }

    @Test
    final void aRenamedTableKeepsItsPartitions() {
        apply(create(partitionedTable("old_name")));
        apply(create(table("taken")));
        Partition partition = partition("old_name", "north", "1");
        apply(create(partition));
        Table old = (Table) stored(table("old_name").key());
        assertRefused("TABLE_OR_VIEW_ALREADY_EXISTS", () -> apply(replace(old, old.withName(database, "taken"))));
        apply(replace(old, partitionedTable("new_name")));
        assertEquals(Optional.empty(), catalog().find(old.key()));
        assertStored(partitionedTable("new_name"));
        assertStored(Partition.of(database, "new_name", partition.values(), partition.location()));
    }

    @Test
    final void partitionValuesAreAnyText() {
        apply(create(partitionedTable("t")));
        Set<ObjectKey> keys = new HashSet<>();
        for (String value : List.of(
                "a/b", "100%", "%2F", "it's", "a b", "x=y", "é+", "..", "Case", "case", "*", Partition.NULL_VALUE)) {
            assertRoundTrip(partition("t", value, "1"));
            keys.add(partition("t", value, "1").key());
        }
        assertEquals(keys, Set.copyOf(partitionsOf("t")));
    }

    @Test
    final void partitionsChangeInBatchesThatAreCheckedFirst() {
        apply(create(partitionedTable("t")));
        List<Partition> partitions = IntStream.range(0, 350)
                .mapToObj(day -> partition("t", "north", "" + day))
                .toList();
        catalog().apply(partitions.stream().map(CatalogChange::create).toList());
        assertEquals(Set.copyOf(partitions), Set.copyOf(catalog().read(partitionsOf("t"))));
        Partition absent = partition("t", "south", "1");
        assertRefused(
                "PARTITIONS_ALREADY_EXIST", () -> catalog().apply(List.of(create(absent), create(partitions.get(7)))));
        assertEquals(
                List.of(partitions.get(7)),
                catalog().read(List.of(absent.key(), partitions.get(7).key())));
        catalog()
                .apply(catalog().read(partitionsOf("t").subList(0, 348)).stream()
                        .map(CatalogChange::drop)
                        .toList());
        assertEquals(2, partitionsOf("t").size());
        apply(drop(stored(table("t").key())));
        apply(create(partitionedTable("t")));
        assertEquals(List.of(), partitionsOf("t"));
    }

    @Test
    final void partitionsAreAlteredAndRenamed() {
        apply(create(partitionedTable("t")));
        apply(create(partition("t", "north", "1")));
        Partition first = (Partition) stored(partition("t", "north", "1").key());
        Partition moved =
                first.withLocation(location("elsewhere")).withStatistics(new TableStatistics(10, 2L, Map.of()));
        apply(replace(first, moved));
        assertStored(moved);
        assertRefused(CatalogChange.CONFLICT, () -> apply(drop(first)));
        Partition renamed = partition("t", "south", "2");
        apply(replace(stored(first.key()), renamed));
        assertStored(renamed);
        assertEquals(List.of(renamed.key()), partitionsOf("t"));
    }

    @Test
    final void dataFilesAreNeverTouched() throws IOException {
        Path file = Files.createDirectories(folder().resolve("t")).resolve("part-0.parquet");
        Files.writeString(file, "rows");
        apply(create(table("t")));
        apply(replace(stored(table("t").key()), table("u")));
        apply(replace(stored(table("u").key()), table("u").withLocation(location("t"))));
        apply(drop(stored(table("u").key())));
        assertEquals("rows", Files.readString(file));
    }

    @Test
    final void aFunctionWrittenInSqlKeepsItsDefinition() {
        assertRoundTrip(CatalogFunction.ofSql(
                database,
                "long_text",
                Map.of(
                        "sqlFunction.expression",
                        "'é \"" + "x ".repeat(5000) + "'",
                        "sqlFunction.returnType",
                        "STRING")));
    }

    @Test
    final void functionsAreCreatedReplacedAndDropped() {
        CatalogFunction function =
                CatalogFunction.of(database, "Twice", "a.Twice", List.of(location("a.jar"), location("b.jar")));
        assertRoundTrip(function);
        assertRefused("ROUTINE_ALREADY_EXISTS", () -> apply(create(function)));
        CatalogFunction other = CatalogFunction.of(database, "twice", "b.Twice", List.of());
        apply(replace(stored(function.key()), other));
        assertStored(other);
        assertEquals(List.of(function.key()), children(ObjectKind.FUNCTION));
        apply(drop(stored(function.key())));
        assertEquals(List.of(), children(ObjectKind.FUNCTION));
    }

    @Test
    final void entriesBelongToTheirPluginAndGoWithTheDatabase() {
        Database before = catalog().database(database).orElseThrow();
        assertRoundTrip(PluginEntry.of(database, "a.b", "c", "long ".repeat(2000)));
        assertRoundTrip(PluginEntry.of(database, "a", "b.c", ""));
        assertRoundTrip(PluginEntry.of(database, "a", "B.c é", "upper"));
        assertRefused(CatalogChange.CONFLICT, () -> apply(create(PluginEntry.of(database, "a", "b.c", "again"))));
        assertStored(before);
        apply(replace(stored(before.key()), before.withProperties(Map.of("k", "v"))));
        apply(drop(stored(ObjectKey.entry(database, "a", "b.c"))));
        assertEquals(2, children(ObjectKind.ENTRY).size());
        apply(drop(stored(before.key())));
        apply(create(before));
        assertEquals(List.of(), children(ObjectKind.ENTRY));
    }

    @Test
    final void concurrentChangesLoseNothing() throws InterruptedException, ExecutionException {
        apply(create(PluginEntry.of(database, "plugin", "counter", "0")));
        apply(create(table("t").withComment("0")));
        try (ExternalCatalog second = open();
                ExecutorService threads = Executors.newFixedThreadPool(4)) {
            List<Future<?>> runs = new ArrayList<>();
            for (int thread = 0; thread < 4; thread++) {
                ExternalCatalog backend = thread % 2 == 0 || !second.isPersistent() ? catalog() : second;
                runs.add(threads.submit(() -> {
                    for (int round = 0; round < 5; round++) {
                        increment(backend, ObjectKey.entry(database, "plugin", "counter"));
                        increment(backend, table("t").key());
                    }
                }));
            }
            for (Future<?> run : runs) {
                run.get();
            }
        }
        assertStored(PluginEntry.of(database, "plugin", "counter", "20"));
        assertStored(table("t").withComment("20"));
    }

    @Test
    final void aPersistentBackendSharesItsContent() {
        assumeTrue(catalog().isPersistent(), "This backend is not persistent");
        apply(create(table("first")));
        try (ExternalCatalog second = open()) {
            second.apply(List.of(drop(second.table(database, "first").orElseThrow())));
            second.apply(List.of(create(table("second"))));
        }
        assertEquals(List.of(table("second").key()), children(ObjectKind.TABLE));
    }

    private void increment(ExternalCatalog backend, ObjectKey key) {
        while (true) {
            CatalogObject before = backend.find(key).orElseThrow();
            CatalogObject after = before instanceof Table table
                    ? table.withComment("" + (Integer.parseInt(Objects.requireNonNull(table.comment())) + 1))
                    : PluginEntry.of(
                            database, "plugin", "counter", "" + (Integer.parseInt(((PluginEntry) before).value()) + 1));
            try {
                backend.apply(List.of(replace(before, after)));
                return;
            } catch (GraftException e) {
                assertEquals(CatalogChange.CONFLICT, e.condition());
            }
        }
    }

    private String location(String name) {
        return "file:" + folder().resolve(name);
    }

    private void apply(CatalogChange change) {
        catalog().apply(List.of(change));
    }

    private List<ObjectKey> children(ObjectKind kind) {
        return catalog().list(kind, ObjectKey.database(database));
    }

    private List<ObjectKey> partitionsOf(String table) {
        return catalog().list(ObjectKind.PARTITION, ObjectKey.table(database, table));
    }

    private CatalogObject stored(ObjectKey key) {
        return catalog().find(key).orElseThrow(() -> new AssertionError("The " + key + " is missing"));
    }

    private void assertRoundTrip(CatalogObject object) {
        apply(create(object));
        assertStored(object);
    }

    private void assertStored(CatalogObject expected) {
        CatalogObject actual = stored(expected.key());
        assertEquals(
                expected,
                actual instanceof Table table ? table.withCreateTime(((Table) expected).createTime()) : actual);
        if (expected instanceof Table table) {
            assertEquals(table.schema(), ((Table) actual).schema());
        }
    }
}
