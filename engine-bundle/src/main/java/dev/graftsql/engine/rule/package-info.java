/** Runs named rules in batches, for the analyzer, the optimizer and the planner alike. It traces them, blames the one that breaks a plan, and holds the walks that the rules of several stages need. */
@NullMarked
package dev.graftsql.engine.rule;

import org.jspecify.annotations.NullMarked;
