/** The audit and repair commands. */
@NullMarked
package dev.leanindex.cli.audit;

import org.jspecify.annotations.NullMarked;
