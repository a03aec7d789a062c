package dev.graftsql.examples.sparkoffload.translate;

import dev.graftsql.catalog.Table;
import dev.graftsql.examples.sparkoffload.connect.SparkSession;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.table.WriteRequest;
import dev.graftsql.type.StructField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.spark.connect.proto.Plan;
import org.sparkproject.com.google.gson.JsonObject;

/** Has Spark create or fill a metastore's table that Graft cannot write. The number of rows is not known. */
final class TableInsert {
    /** Any other source would let a user point the cluster at what no policy has seen, such as a database. */
    private static final Set<String> FILE_FORMATS =
            Set.of(Table.HIVE_PROVIDER, "parquet", "orc", "avro", "csv", "json", "text", "xml");
    /** What the statements rely on, whatever the cluster's own defaults are. */
    private static final Map<String, String> SETTINGS = Map.of("hive.exec.dynamic.partition.mode", "nonstrict");

    private final WriteRequest request;
    private final SparkFrame rows;

    /** The frame has the write's columns as they are stored, under their generated names. */
    TableInsert(StoredTable target, WriteRequest request, List<Attribute> columns, SparkFrame frame) {
        this.request = request;
        Table table = target.table();
        if (request.mode() == WriteRequest.Mode.CREATE
                && !FILE_FORMATS.contains(table.provider().toLowerCase(Locale.ROOT))) {
            throw new Untranslatable("Spark is not asked to create tables in the format " + table.provider());
        }
        List<SparkColumn> sent = new ArrayList<>();
        for (int index = 0; index < columns.size(); index++) {
            StructField declared = table.schema().field(index);
            sent.add(Expressions.column(columns.get(index)).as(declared.name(), metadata(declared)));
        }
        int firstPartitionColumn = sent.size() - table.partitionColumns().size();
        sent.subList(
                        firstPartitionColumn,
                        firstPartitionColumn + request.partition().size())
                .clear();
        rows = frame.select(sent);
    }

    private static String metadata(StructField column) {
        JsonObject json = new JsonObject();
        column.comment().ifPresent(comment -> json.addProperty("comment", comment));
        if (StoredValues.hasLimit(column.type())) {
            json.addProperty("__CHAR_VARCHAR_TYPE_STRING", column.type().sql());
        }
        return json.toString();
    }

    /** Runs the statement on the table itself, or on one that is like it. */
    void into(StoredTable table, SparkSession spark) {
        spark.set(SETTINGS);
        spark.run(statement(table));
    }

    private Plan statement(StoredTable table) {
        // The name is that of a temporary view, in a session that other statements share.
        String view = "rows" + NamedExpression.newId();
        Plan.Builder plan = Plan.newBuilder();
        plan.getCommandBuilder()
                .getSqlCommandBuilder()
                .getInputBuilder()
                .getWithRelationsBuilder()
                .setRoot(SparkFrame.sql(TableStatements.head(table, request) + " SELECT * FROM " + view)
                        .message())
                .addReferencesBuilder()
                .getSubqueryAliasBuilder()
                .setInput(rows.message())
                .setAlias(view);
        return plan.build();
    }
}
