package dev.graftsql.engine.syntax.statement;

/** A statement that reads or changes a catalog, as it was written. Its record has the name of its command. */
public sealed interface CatalogStatement
        permits DatabaseStatement,
                DescribeStatement,
                FunctionStatement,
                PartitionStatement,
                TableStatement,
                ViewStatement {}
