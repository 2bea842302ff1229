/** The whole service on loopback. */
@NullMarked
package dev.leanindex.cli.serve;

import org.jspecify.annotations.NullMarked;
