package dev.leanindex.operations.transfer;

import static org.apiguardian.api.API.Status.STABLE;

import java.util.List;
import org.apiguardian.api.API;

/**
 * What an export wrote.
 *
 * @param readUnits as DynamoDB reported them
 * @param warnings about values of other writers that an import would not bring back
 */
@API(status = STABLE)
public record ExportReport(long exported, double readUnits, List<String> warnings) {}
