/**
 * Takes down what a release promises. {@code testing/releases/record} compiles this package against
 * the release itself, so it uses nothing else of the tests.
 */
package dev.leanindex.acceptance.releases.recorder;
