package dev.leanindex.operations.cost;

import static org.apiguardian.api.API.Status.INTERNAL;

import org.apiguardian.api.API;

/** In dollars: a million read units, a million write units, and a GB for a month. */
public record Prices(double read, double write, double storage) {
  /** On demand, in us-east-1. */
  @API(status = INTERNAL)
  public static final Prices DEFAULT = new Prices(0.125, 0.625, 0.25);

  private static final double MILLION = 1e6;

  @API(status = INTERNAL)
  public double ofReads(double units) {
    return units * read / MILLION;
  }

  @API(status = INTERNAL)
  public double ofWrites(double units) {
    return units * write / MILLION;
  }
}
