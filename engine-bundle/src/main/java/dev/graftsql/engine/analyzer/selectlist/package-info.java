/** Finds expressions among the items of a select list, adds those that it lacks, and layers items that read each other. */
@NullMarked
package dev.graftsql.engine.analyzer.selectlist;

import org.jspecify.annotations.NullMarked;
