/** The web console: its files, and the calls that it needs beyond the service's own API. */
@NullMarked
package dev.leanindex.console.internal;

import org.jspecify.annotations.NullMarked;
