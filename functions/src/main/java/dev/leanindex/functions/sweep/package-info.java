/** The failures that deployed state machines know by their names. */
@NullMarked
package dev.leanindex.functions.sweep;

import org.jspecify.annotations.NullMarked;
