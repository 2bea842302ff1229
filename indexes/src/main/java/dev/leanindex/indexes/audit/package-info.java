/** Audits and repairs a whole table, or one item. */
@NullMarked
package dev.leanindex.indexes.audit;

import org.jspecify.annotations.NullMarked;
