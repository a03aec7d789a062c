/** The full names of databases and tables, and the rule for new ones. */
@NullMarked
package dev.graftsql.engine.catalog.name;

import org.jspecify.annotations.NullMarked;
