/** The verify command: live tables against the declaration, and the way from one to the other. */
@NullMarked
package dev.leanindex.cli.verify;

import org.jspecify.annotations.NullMarked;
