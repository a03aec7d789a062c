/**
 * Row filters, column masks and refusals from a policy file, and an audit log. A rule knows its table by name alone;
 * the engine closes the other ways to its rows.
 */
@NullMarked
package dev.graftsql.examples.accesspolicy;

import org.jspecify.annotations.NullMarked;
