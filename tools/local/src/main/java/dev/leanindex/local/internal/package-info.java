/** Where other modules add to the local service. */
@NullMarked
package dev.leanindex.local.internal;

import org.jspecify.annotations.NullMarked;
