/**
 * The way from a name to a thing. {@link dev.graftsql.engine.catalog.Catalogs} is what a platform shares,
 * {@link dev.graftsql.engine.catalog.SessionCatalog} adds a session's own objects, and
 * {@link dev.graftsql.engine.catalog.StatementCatalog} is both as one statement sees them.
 */
@NullMarked
package dev.graftsql.engine.catalog;

import org.jspecify.annotations.NullMarked;
