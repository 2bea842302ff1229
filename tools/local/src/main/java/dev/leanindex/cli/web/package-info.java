/** An HTTP server that only this machine's own programs and pages can use. */
@NullMarked
package dev.leanindex.cli.web;

import org.jspecify.annotations.NullMarked;
