/** What every handler needs of Lambda: a client, a deadline and a log. */
@NullMarked
package dev.leanindex.functions.internal.runtime;

import org.jspecify.annotations.NullMarked;
