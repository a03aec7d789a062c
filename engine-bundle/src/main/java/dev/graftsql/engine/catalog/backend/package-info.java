/** The stores behind the catalogs: reading and changing one, and switching a catalog to another while statements run. */
@NullMarked
package dev.graftsql.engine.catalog.backend;

import org.jspecify.annotations.NullMarked;
