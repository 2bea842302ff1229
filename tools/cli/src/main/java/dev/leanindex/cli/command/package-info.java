/** What a command takes from its surroundings. */
@NullMarked
package dev.leanindex.cli.command;

import org.jspecify.annotations.NullMarked;
