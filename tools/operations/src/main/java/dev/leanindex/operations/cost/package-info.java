/** What keys-only, INCLUDE and ALL projections cost for a workload. */
@NullMarked
package dev.leanindex.operations.cost;

import org.jspecify.annotations.NullMarked;
