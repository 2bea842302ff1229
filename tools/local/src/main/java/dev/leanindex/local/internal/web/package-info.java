/** An HTTP server that only this machine's own programs and pages can use. */
@NullMarked
package dev.leanindex.local.internal.web;

import org.jspecify.annotations.NullMarked;
