/** The class that Lambda makes. */
@NullMarked
package dev.leanindex.functions;

import org.jspecify.annotations.NullMarked;
