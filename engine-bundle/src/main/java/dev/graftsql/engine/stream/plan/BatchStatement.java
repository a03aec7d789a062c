package dev.graftsql.engine.stream.plan;

import dev.graftsql.engine.table.Tables;
import dev.graftsql.engine.table.WriteSubject;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.table.Write;
import dev.graftsql.vector.Batch;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The statement that one batch is. Nothing that it gives may be kept past it, since that would pin its plugins. */
public interface BatchStatement {
    /** The stream's query, analyzed under today's plugins and policies. */
    LogicalPlan query();

    /** The same as the user may see it. */
    String planText();

    SessionContext session();

    Tables tables();

    /** Optimizes and runs a part of the query. */
    void read(LogicalPlan part, Consumer<Batch> action);

    /** Authorizes and runs a write, then {@code publish}, and returns its number of rows. Listeners hear of the subject. */
    long write(Write write, Supplier<WriteSubject> subject, Runnable publish);

    /** Throws unless the user may write in a folder. */
    void authorizeFolder(String location);
}
