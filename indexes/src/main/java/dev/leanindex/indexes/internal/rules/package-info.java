/** The conditions that a rule is made of. */
@NullMarked
package dev.leanindex.indexes.internal.rules;

import org.jspecify.annotations.NullMarked;
