/**
 * CSV and JSON as people save them, for {@code FROM 'file'}. The layout and the types come from the whole content, and a
 * column that could be read in two ways stays text.
 */
@NullMarked
package dev.graftsql.engine.format.detect;

import org.jspecify.annotations.NullMarked;
