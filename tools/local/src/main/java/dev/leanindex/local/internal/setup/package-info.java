/** Gets the data folder and the tables ready for a local service. */
@NullMarked
package dev.leanindex.local.internal.setup;

import org.jspecify.annotations.NullMarked;
