/**
 * The commands that read or change a catalog: a {@link dev.graftsql.engine.command.BuiltInCommand} each, in a package for
 * its kind of object. Each declares what it does, and {@link dev.graftsql.engine.command.CommandAuthorizer} judges that
 * before it runs.
 */
@NullMarked
package dev.graftsql.engine.command;

import org.jspecify.annotations.NullMarked;
