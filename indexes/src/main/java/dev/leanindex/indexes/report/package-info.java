/** What audits and repairs find. */
@NullMarked
package dev.leanindex.indexes.report;

import org.jspecify.annotations.NullMarked;
