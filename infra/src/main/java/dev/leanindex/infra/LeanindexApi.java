package dev.leanindex.infra;

import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.plan.FunctionSpec;
import dev.leanindex.functions.internal.plan.OutputNames;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.PhysicalTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awscdk.services.apigateway.RestApi;
import software.amazon.awscdk.services.apigatewayv2.HttpApi;
import software.amazon.awscdk.services.apigatewayv2.IHttpApi;
import software.amazon.awscdk.services.iam.ManagedPolicy;
import software.amazon.awscdk.services.lambda.Code;
import software.amazon.awscdk.services.lambda.Function;
import software.amazon.awscdk.services.logs.LogGroup;
import software.constructs.Construct;

/** The routes of tables and their functions, on a new API or on one of your own. */
public final class LeanindexApi extends Construct {
  /** API Gateway's quota. */
  private static final int MAX_HTTP_ROUTES = 300;

  /** Each part of a path is a resource too, and a stack holds 500. */
  private static final int MAX_REST_ROUTES = 200;

  private final List<StackFunction> functions = new ArrayList<>();
  private final Gateway gateway;
  private final Map<String, ManagedPolicy> policies;
  private @Nullable IHttpApi httpApi;
  private @Nullable RestApi restApi;

  private LeanindexApi(Builder options, Settings settings) {
    super(options.scope, options.id);
    Stage stage = Stage.of(this, settings);
    addFunctions(stage, options);
    httpApi = options.httpApi;
    restApi = options.restApi;
    if (httpApi != null) {
      gateway = HttpGateway.existing(stage, httpApi, functions);
    } else if (restApi != null) {
      gateway = RestGateway.of(stage, restApi, functions, Optional.empty());
    } else if (settings.gateway() == Settings.Gateway.REST) {
      // Also while nothing writes to it, so that turning the logs off deletes none.
      LogGroup accessLogs = Gateway.accessLogGroup(stage);
      restApi = RestGateway.newApi(stage, accessLogs);
      gateway = RestGateway.of(stage, restApi, functions, Optional.of(accessLogs));
    } else {
      HttpApi api = HttpGateway.newApi(stage);
      httpApi = api;
      gateway = HttpGateway.of(stage, api, functions);
    }
    policies =
        settings.jwtIssuer().isEmpty() ? CallerPolicies.add(stage, gateway, functions) : Map.of();
    stage.output(OutputNames.API_URL, gateway.url());
    // Our own stack counts once it is complete.
    if (!(stage.scope() instanceof LeanindexStack) && options.restApi == null && restApi != null) {
      stage.requireRoom();
    }
  }

  private void addFunctions(Stage stage, Builder options) {
    Code code = options.code(stage);
    for (FunctionSpec spec : ServicePlan.functions(stage.settings().catalog())) {
      List<StackTable> used =
          options.described().stream()
              .filter(table -> spec.tables().contains(table.declared()))
              .toList();
      if (!spec.handlesStreams() && !used.isEmpty()) {
        functions.add(
            StackFunction.of(stage, spec, used, code, Permissions.ofRoutes(spec.routes(), used)));
      }
    }
  }

  /** The base URL, with no slash at the end. */
  public String url() {
    return gateway.url();
  }

  public Optional<IHttpApi> httpApi() {
    return Optional.ofNullable(httpApi);
  }

  public Optional<RestApi> restApi() {
    return Optional.ofNullable(restApi);
  }

  /** The readers and writers by name, such as {@code OrderReader}. */
  public Map<String, Function> functions() {
    Map<String, Function> byName = new LinkedHashMap<>();
    functions.forEach(one -> byName.put(one.spec().name(), one.function()));
    return byName;
  }

  /** The policies for callers by scope, such as {@code orders/read}. With JWT there are none. */
  public Map<String, ManagedPolicy> callerPolicies() {
    return Map.copyOf(policies);
  }

  List<StackFunction> made() {
    return functions;
  }

  Gateway gateway() {
    return gateway;
  }

  /** The options of an API. It needs its tables. */
  public static final class Builder extends FunctionsBuilder<Builder> {

    private @Nullable IHttpApi httpApi;
    private @Nullable RestApi restApi;

    private Builder(Construct scope, String id) {
      super(scope, id);
    }

    public static Builder create(Construct scope, String id) {
      return new Builder(scope, id);
    }

    /** Adds the routes to this API, which serves them at its {@code $default} stage. */
    public Builder existing(IHttpApi api) {
      httpApi = api;
      restApi = null;
      return this;
    }

    /** Adds the routes to this API, which serves them at its deployment stage. */
    public Builder existing(RestApi api) {
      restApi = api;
      httpApi = null;
      return this;
    }

    public LeanindexApi build() {
      Settings settings = LeanindexTable.settingsOf(tables);
      if (restApi != null && settings.jwtIssuer().isPresent()) {
        throw Refusal.invalid(
            "The setting jwtIssuer cannot go with a REST API, which has IAM only.");
      }
      boolean rest =
          restApi != null || (httpApi == null && settings.gateway() == Settings.Gateway.REST);
      int limit = rest ? MAX_REST_ROUTES : MAX_HTTP_ROUTES;
      List<PhysicalTable> served = described().stream().map(StackTable::declared).toList();
      long routes =
          ServicePlan.routes(settings.catalog()).stream()
              .filter(route -> served.stream().anyMatch(route.resource()::isIn))
              .count();
      if (routes == 0 && httpApi == null && restApi == null) {
        throw Refusal.invalid(
            "The API would have no route: each entity of its tables has routes: none. Leave it out.");
      }
      if (routes > limit) {
        throw Refusal.invalid(
            "The API would have %d routes, and %d is the limit. Declare fewer entities, or set %s."
                .formatted(
                    routes, limit, routes > MAX_HTTP_ROUTES ? "gateway=none" : "gateway=http"));
      }
      return new LeanindexApi(this, settings);
    }
  }
}
