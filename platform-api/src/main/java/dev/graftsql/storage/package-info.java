/**
 * Storage: bytes at a location. Local files are built in, and a plugin adds other schemes. Formats and tables stand on it,
 * so each works over all of them.
 */
@NullMarked
package dev.graftsql.storage;

import org.jspecify.annotations.NullMarked;
