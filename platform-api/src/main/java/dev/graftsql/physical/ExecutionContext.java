package dev.graftsql.physical;

import dev.graftsql.annotation.Experimental;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.CommandContext;
import dev.graftsql.type.DataType;
import dev.graftsql.vector.Batch;
import java.util.List;
import java.util.function.Supplier;

/** What an operator may use while one statement runs. Any thread may call it, except that only the statement's opens plans. */
public interface ExecutionContext {
    SessionContext session();

    /** For the operator of a {@code Write}: where it reports its commit and its rows. */
    CommandContext command();

    /** Opens a child of the node that is being opened. */
    Pipeline open(PhysicalPlan child);

    /** Runs a pipeline on all cores, and returns when the sink has had every batch. */
    void run(Pipeline pipeline, Sink sink);

    /** Runs a pipeline on all cores, only a little ahead of the reader, and gives its rows in order. Closing the reader stops it. */
    BatchReader stream(Pipeline pipeline);

    /** The statement's spare threads, for work that is no pipeline, such as encoding the parts of a file. */
    @Experimental
    Workers workers();

    /** Runs a pipeline and gives all of its rows, in order, as one batch of the given columns that counts against the memory limit. */
    Batch collect(Pipeline pipeline, List<Attribute> columns);

    /** Compiles an expression over batches of the given columns. Each call of the supplier gives one thread's evaluator. */
    Supplier<Evaluator> compile(Expression expression, List<Attribute> input);

    Supplier<Selector> compileCondition(Expression condition, List<Attribute> input);

    /** Counts memory that an operator holds against the limit until the statement ends, and fails the statement if there is none. */
    void reserveMemory(long bytes);

    /** The same for a structure that can shrink, or spill. */
    MemoryReservation newReservation();

    /** A place on disk for batches of these types, for an operator whose reservation cannot grow. */
    SpilledBatches newSpill(List<DataType> types);

    /** Throws if the statement was cancelled or timed out. The engine asks between batches; ask inside a longer loop. */
    void checkCancelled();
}
