/** The files in which a platform keeps its own state: the list of catalogs, their locks, and the temporary warehouse. */
@NullMarked
package dev.graftsql.engine.home;

import org.jspecify.annotations.NullMarked;
