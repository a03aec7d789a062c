/** The statements about catalogs as they were written: a record each, in a sealed family for its kind of object. */
@NullMarked
package dev.graftsql.engine.syntax.statement;

import org.jspecify.annotations.NullMarked;
