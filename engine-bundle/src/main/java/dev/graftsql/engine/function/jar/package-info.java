/** Functions whose classes come from the jars of CREATE FUNCTION and ADD JAR. */
@NullMarked
package dev.graftsql.engine.function.jar;

import org.jspecify.annotations.NullMarked;
