/** The local service as a JUnit 5 extension. */
@NullMarked
package dev.leanindex.junit;

import org.jspecify.annotations.NullMarked;
