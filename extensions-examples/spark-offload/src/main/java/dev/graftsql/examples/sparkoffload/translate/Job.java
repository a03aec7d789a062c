package dev.graftsql.examples.sparkoffload.translate;

import dev.graftsql.examples.sparkoffload.connect.SparkSession;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.ExecutionContext;
import dev.graftsql.vector.Batch;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A translated plan, ready to be sent. */
public final class Job {
    /** What is asked of Spark. */
    interface Work {
        BatchReader start(SparkSession spark, ExecutionContext context);
    }

    private final Work work;
    private final Set<StoredTable> tables;
    private final boolean restricted;

    /**
     * @param tables those that it reads by name
     * @param restricted whether it holds a policy's filters or masks, or reads the rows that they hide
     */
    Job(Work work, Set<StoredTable> tables, boolean restricted) {
        this.work = work;
        this.tables = tables;
        this.restricted = restricted;
    }

    /** Takes over the session, which closing the reader closes. */
    public BatchReader start(SparkSession spark, ExecutionContext context) {
        if (restricted && !context.session().isAdmin()) {
            spark.withholdMessages();
        }
        BatchReader rows;
        try {
            spark.configure();
            tables.forEach(table -> Metastore.verify(table, spark));
            rows = work.start(spark, context);
        } catch (RuntimeException e) {
            spark.close();
            throw e;
        }
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                return rows.next();
            }

            @Override
            public void close() {
                try (spark) {
                    rows.close();
                }
            }
        };
    }
}
