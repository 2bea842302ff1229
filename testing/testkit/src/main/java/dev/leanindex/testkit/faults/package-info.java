/** Faults that the local engine never has, injected between the SDK and the engine. */
@NullMarked
package dev.leanindex.testkit.faults;

import org.jspecify.annotations.NullMarked;
