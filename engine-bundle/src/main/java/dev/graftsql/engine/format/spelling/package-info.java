/**
 * Numbers, dates and booleans as people spell them: what a column's values could be, and how they are then read. It knows
 * nothing of files, so a writer can ask what a reader would take a text for.
 */
@NullMarked
package dev.graftsql.engine.format.spelling;

import org.jspecify.annotations.NullMarked;
