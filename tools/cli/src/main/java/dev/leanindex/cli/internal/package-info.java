/** What a command takes from its surroundings. */
@NullMarked
package dev.leanindex.cli.internal;

import org.jspecify.annotations.NullMarked;
