package dev.leanindex.functions.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.leanindex.functions.internal.plan.FunctionSpec;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.functions.internal.sources.CdkContext;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.GlobalIndex;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Shards;
import dev.leanindex.indexes.schema.Table;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private static final Catalog CATALOG = Catalog.standard();

  @ParameterizedTest
  @CsvSource({
    "gateway, graphql",
    "listingIndex, some",
    "postShards, 0",
    "ticketShards, 33",
    "ticketShards, 1.5",
    "ticketWriteShards, 2",
    "skipIndexes, posts-by-title",
    "stage, Prod!",
    "snapStart, no",
    "architecture, arm",
    "alarmEmail, nobody",
    "corsOrigins, https://a.example/path",
    "jwtIssuer, https://issuer.example",
    "jwtAudience, api",
    "postsTable, a",
    "ticketShard, 2",
    "postsStreamArn, arn:aws:dynamodb:us-east-1:123456789012:table/other/stream/2026"
  })
  void aWrongSettingIsNamed(String key, String value) {
    assertThatThrownBy(() -> Settings.of(CATALOG, Map.of(key, value)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(key);
  }

  @Test
  void theGatewayIsARestApiUnlessASettingNeedsTheOther() {
    Settings usual = Settings.of(CATALOG, Map.of("gateway", " ", "corsOrigins", ""));

    assertThat(usual.gateway()).isEqualTo(Settings.Gateway.REST);
    assertThat(
            List.of(
                Map.of("gateway", "http"),
                Map.of("corsOrigins", "*"),
                Map.of("jwtIssuer", "https://id.example", "jwtAudience", "web")))
        .extracting(values -> usual.with(values).gateway())
        .containsOnly(Settings.Gateway.HTTP);
  }

  @Test
  void theRestGatewayTakesNeitherJwtNorCors() {
    Settings rest = Settings.of(CATALOG, Map.of("gateway", "rest"));

    assertThatThrownBy(() -> rest.with(Map.of("corsOrigins", "*")))
        .hasMessageContainingAll("corsOrigins", "gateway=rest");
    assertThatThrownBy(
            () -> rest.with(Map.of("jwtIssuer", "https://i.example", "jwtAudience", "a")))
        .hasMessageContainingAll("jwtIssuer", "gateway=rest");
  }

  @Test
  void aFlagOverridesTheStagesEntryAndTheCdksOwnKeysAreIgnored() {
    Map<String, Object> stages =
        Map.of(
            "prod", Map.of("ticketShards", 32),
            "dev",
                Map.of(
                    "ticketShards",
                    4,
                    "snapStart",
                    false,
                    "skipIndexes",
                    List.of("posts-by-tag", "posts-by-kind")));

    Settings settings =
        Settings.of(
            CATALOG,
            CdkContext.flatten(
                Map.of(
                    "stages",
                    stages,
                    "stage",
                    "dev",
                    "snapStart",
                    "true",
                    "@aws-cdk/core:flag",
                    true)));

    assertThat(settings.table(Tickets.RESOURCE).shards()).isEqualTo(new Shards(4, 4));
    assertThat(settings.snapStart()).isTrue();
    assertThat(settings.table(Posts.RESOURCE).deployment().indexes())
        .map(GlobalIndex::name)
        .containsExactly("posts-by-author", "flagged-posts-index");
    assertThat(
            Settings.of(CATALOG, CdkContext.flatten(Map.of("stages", stages)))
                .table(Tickets.RESOURCE)
                .shards()
                .read())
        .isEqualTo(32);
  }

  @Test
  void eachFunctionReadsItsOwnTablesBackFromItsEnvironment() {
    Settings settings =
        Settings.of(
            CATALOG,
            Map.of(
                "listingIndex",
                "all",
                "postShards",
                "8",
                "postWriteShards",
                "2",
                "ticketsTable",
                "theirs",
                "skipIndexes",
                "tickets-by-customer"));

    for (FunctionSpec function : ServicePlan.functions(CATALOG)) {
      Settings read = Settings.fromEnvironment(CATALOG, function.environment(settings));
      assertThat(function.resources()).allMatch(own -> read.table(own).equals(settings.table(own)));
    }
    assertThat(ServicePlan.function(CATALOG, "PostReader").environment(settings))
        .doesNotContainKey("LEANINDEX_TICKETS_TABLE");
  }

  @Test
  void aTableIsKnownByItsNameAlsoOnceExtendedOrBuiltAgain() {
    Table extended = Table.extending(Tickets.RESOURCE.table()).fields(Field.text("note")).build();
    Catalog catalog = CATALOG.with(Resource.extending(Tickets.RESOURCE, extended).build());
    Settings settings = Settings.of(catalog, Map.of("ticketShards", "4", "ticketsTable", "desk"));

    assertThat(settings.table(Tickets.RESOURCE).shards().read()).isEqualTo(4);
    assertThat(settings.table(Tickets.RESOURCE).name()).isEqualTo("desk");

    Resource customers = Resource.of("Customer", shop().entity("customers")).build();
    Catalog twice = Catalog.of(customers, Resource.of("Order", shop().entity("orders")).build());
    assertThat(Settings.of(twice, Map.of()).deployments()).hasSize(1);
    assertThat(ServicePlan.functions(twice)).allMatch(one -> one.tables().equals(twice.tables()));
    assertThatThrownBy(() -> settings.table(customers))
        .hasMessage("Unknown table 'shop'. Use one of posts, tickets.");
  }

  private static PhysicalTable shop() {
    Field id = Field.keyText("id").keyOnly();
    return PhysicalTable.named("shop")
        .entity(Table.keyedBy("customers", DerivedKey.of("PK", "C#{id}", id)))
        .entity(Table.keyedBy("orders", DerivedKey.of("PK", "O#{id}", id)))
        .build();
  }
}
