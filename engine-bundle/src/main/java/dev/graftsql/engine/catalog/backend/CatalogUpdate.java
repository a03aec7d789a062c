package dev.graftsql.engine.catalog.backend;

import java.util.List;

/**
 * Says that results computed from a table or view may be out of date.
 *
 * @param name a table's or view's full name, a temporary view's name, or a catalog's name alone
 */
public record CatalogUpdate(List<String> name) {}
