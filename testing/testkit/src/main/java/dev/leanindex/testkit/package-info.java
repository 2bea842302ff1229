/** Fixtures for tests that run against the local engine. */
@NullMarked
package dev.leanindex.testkit;

import org.jspecify.annotations.NullMarked;
