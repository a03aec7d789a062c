package dev.graftsql.examples.sparkoffload.translate;

import dev.graftsql.expression.Attribute;
import dev.graftsql.format.FileSet;
import dev.graftsql.plan.Relation;
import dev.graftsql.source.TableSource;
import dev.graftsql.storage.Location;
import dev.graftsql.type.DataType;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.StructType;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Translates the leaves that hold rows: files by their paths, a metastore's tables by name, and constants as they are. */
final class Scans {
    private static final int MAX_VALUES = 10_000;
    static final Set<String> FORMATS = Set.of("parquet", "orc", "csv", "json", "text");
    /** Graft has applied these in listing the files. */
    private static final Set<String> LISTING_OPTIONS = Set.of(
            "path", "paths", "basepath", "recursivefilelookup", "pathglobfilter", "modifiedbefore", "modifiedafter");
    /** The optimizer turns calls of these functions into columns of the scan. */
    private static final Set<String> FILE_COLUMNS =
            Set.of("#input_file_name", "#input_file_block_start", "#input_file_block_length");

    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");

    private Scans() {}

    static String location(Path path) {
        return "file:" + path.toAbsolutePath();
    }

    static Map<String, String> withoutListing(Map<String, String> options) {
        Map<String, String> kept = new HashMap<>(options);
        kept.keySet().removeIf(key -> LISTING_OPTIONS.contains(key.toLowerCase(Locale.ROOT)));
        return kept;
    }

    /** {@code byName} is told of a table that is read by its name. */
    static SparkFrame relation(Relation relation, Consumer<StoredTable> byName) {
        TableSource source = relation.source();
        Optional<FileSet> files = FileSet.of(source).filter(Scans::arePlain);
        SparkFrame read;
        if (files.isPresent()) {
            if (files.get().files().isEmpty()) {
                return values(relation.output(), List.of());
            }
            read = files(files.get(), source.schema());
        } else {
            StoredTable table = StoredTable.of(source)
                    .filter(Metastore::holds)
                    .orElseThrow(() -> new Untranslatable("Spark can read "
                            + (relation.name().isEmpty() ? "a source" : Identifiers.quote(relation.name())) + " ("
                            + source.description() + ") neither from plain files nor from a Hive metastore"));
            Metastore.checkUsable(table);
            byName.accept(table);
            read = SparkFrame.table(Metastore.nameOf(table), table.options());
        }
        return read.select(relation.output().stream()
                .map(column -> column(column.name(), source.schema())
                        .typed(column.type())
                        .as(Expressions.nameOf(column)))
                .toList());
    }

    private static boolean arePlain(FileSet files) {
        return FORMATS.contains(files.format())
                && files.matching() == FileSet.Matching.BY_NAME
                && files.files().stream().noneMatch(FileSet.Entry::skipsRows);
    }

    private static SparkColumn column(String name, StructType schema) {
        if (schema.indexOf(name) >= 0) {
            return SparkColumn.named(name);
        }
        if (!FILE_COLUMNS.contains(name)) {
            throw new Untranslatable("the column " + Identifiers.quote(name) + " is not stored");
        }
        return SparkColumn.call(name.substring(1));
    }

    /** The very files that Graft listed, so that both see the same rows of a table that is being written. */
    private static SparkFrame files(FileSet stored, StructType schema) {
        if (stored.format().equals("orc")
                && schema.exists(type -> type instanceof StructType struct
                        && String.join("", struct.names()).contains("`"))) {
            throw new Untranslatable("Spark reads an ORC column as NULL if its name has a backtick");
        }
        Set<Location> roots = new HashSet<>();
        for (FileSet.Entry entry : stored.files()) {
            Location file = entry.file().location();
            String name = file.name();
            if (name.startsWith("_") || name.startsWith(".") || name.endsWith("._COPYING_")) {
                throw new Untranslatable("Spark would skip a file as hidden");
            }
            if (stored.partitionSchema().size() > 0) {
                roots.add(rootOf(file, stored.partitionSchema()));
            }
        }
        if (roots.size() > 1) {
            throw new Untranslatable("the partitions are not in one folder");
        }
        Map<String, String> options = withoutListing(stored.options());
        roots.forEach(root -> options.put("basePath", root.toString()));
        return SparkFrame.files(
                stored.format(),
                schema,
                options,
                stored.files().stream()
                        .map(entry -> entry.file().location().toString())
                        .toList());
    }

    /** Spark takes partition values from the names of folders. */
    private static Location rootOf(Location file, StructType partitionSchema) {
        Location folder = file.parent().orElseThrow();
        for (String column : partitionSchema.names().reversed()) {
            if (!isFolderOf(column, folder.name())) {
                throw new Untranslatable("a file is not directly in its partition's folder");
            }
            folder = folder.parent().orElseThrow();
        }
        return folder;
    }

    private static boolean isFolderOf(String column, String name) {
        int equals = name.indexOf('=');
        return equals > 0
                && ESCAPE.matcher(name.substring(0, equals))
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))))
                        .equalsIgnoreCase(column);
    }

    static SparkFrame values(List<Attribute> columns, List<List<@Nullable Object>> rows) {
        if (rows.isEmpty() || columns.isEmpty()) {
            return SparkFrame.range(0, rows.size(), 1)
                    .select(columns.stream()
                            .map(column -> Literals.of(null, column.type()).as(Expressions.nameOf(column)))
                            .toList());
        }
        if ((long) rows.size() * columns.size() > MAX_VALUES) {
            throw new Untranslatable("a local relation has more than " + MAX_VALUES + " values");
        }
        List<DataType> types = Attribute.schemaOf(columns).types();
        return SparkFrame.range(0, 1, 1)
                .select(List.of(inline(
                        rows.stream().map(row -> Literals.row(row, types)).toList(), columns)));
    }

    /** A generator of a row for each struct. */
    static SparkColumn inline(List<SparkColumn> structs, List<Attribute> columns) {
        return SparkColumn.call("inline", SparkColumn.call("array", structs, false))
                .as(columns.stream().map(Expressions::nameOf).toList());
    }
}
