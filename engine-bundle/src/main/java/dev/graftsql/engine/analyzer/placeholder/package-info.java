/** Nodes that live only while a statement is analyzed. The rewrite batch replaces every one by those of the API. */
@NullMarked
package dev.graftsql.engine.analyzer.placeholder;

import org.jspecify.annotations.NullMarked;
