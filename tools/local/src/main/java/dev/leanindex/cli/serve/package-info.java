/** The whole service on loopback. The package keeps the name under which it was released. */
@NullMarked
package dev.leanindex.cli.serve;

import org.jspecify.annotations.NullMarked;
