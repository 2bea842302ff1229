/** Finds a project's declaration and settings: in a file, a class or cdk.json. */
@NullMarked
package dev.leanindex.operations.declaration.internal;

import org.jspecify.annotations.NullMarked;
