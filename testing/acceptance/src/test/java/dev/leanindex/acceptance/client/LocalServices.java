package dev.leanindex.acceptance.client;

import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import java.util.Map;

/** Local services of posts and tickets, each on an engine of its own. */
public final class LocalServices {
  private LocalServices() {}

  public static LocalService.Builder with(Map<String, String> settings) {
    return LocalService.builder(Settings.of(Catalog.standard(), settings));
  }
}
