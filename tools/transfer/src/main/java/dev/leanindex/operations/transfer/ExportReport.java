package dev.leanindex.operations.transfer;

import java.util.List;

/**
 * What an export wrote.
 *
 * @param readUnits as DynamoDB reported them
 * @param warnings about values of other writers that an import would not bring back
 */
public record ExportReport(long exported, double readUnits, List<String> warnings) {}
