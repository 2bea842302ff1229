package dev.leanindex.acceptance.http;

import dev.leanindex.acceptance.client.PrefixedWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A class whose tests also go straight to the tables, and so never run on a shared service. */
abstract class BlackBoxWithTables extends BlackBox {
  PrefixedWriter posts;
  PrefixedWriter tickets;

  @BeforeEach
  void reachTheTables() {
    posts = PrefixedWriter.ofPosts(assumeExclusive(), api);
    tickets = PrefixedWriter.ofTickets(assumeExclusive(), api);
  }

  @AfterEach
  void deleteTheItems() {
    api.close();
  }
}
