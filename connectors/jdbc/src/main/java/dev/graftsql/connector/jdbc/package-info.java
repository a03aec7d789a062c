/**
 * The tables of a SQL database, one at a time or as a catalog. What differs between databases is in a {@link
 * dev.graftsql.connector.jdbc.Dialect}; every use of one has a {@link dev.graftsql.connector.jdbc.Link} of its own.
 */
@NullMarked
package dev.graftsql.connector.jdbc;

import org.jspecify.annotations.NullMarked;
