/** A session's temporary views and variables, and the scopes that say which of them a name can mean. */
@NullMarked
package dev.graftsql.engine.catalog.temporary;

import org.jspecify.annotations.NullMarked;
