package dev.leanindex.acceptance.http;

import dev.leanindex.acceptance.client.OtherWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A class whose tests also go straight to the tables, and so never run on a shared service. */
abstract class BlackBoxWithTables extends BlackBox {
  OtherWriter posts;
  OtherWriter tickets;

  @BeforeEach
  void reachTheTables() {
    posts = OtherWriter.ofPosts(assumeExclusive(), api);
    tickets = OtherWriter.ofTickets(assumeExclusive(), api);
  }

  @AfterEach
  void deleteTheItems() {
    api.close();
  }
}
