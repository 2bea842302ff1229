/** What a comparison of live tables with their declaration finds. */
@NullMarked
package dev.leanindex.operations.report;

import org.jspecify.annotations.NullMarked;
