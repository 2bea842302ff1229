/** What all commands share: exit codes, failures and output. */
@NullMarked
package dev.leanindex.cli.command;

import org.jspecify.annotations.NullMarked;
