# Where a release departs from the records of those before it, and what holds instead.
# docs/guides/contributing.md#naming-a-break has the form.
0.3.0:
  - name: "`gateway` defaults to `rest`"
    lines:
      "default gateway=HTTP": "default gateway=REST"
      "stack leanindex-prod: HttpApiF5A9A8A7 AWS::ApiGatewayV2::Api":
        - "stack leanindex-prod: RestApi0C43BF4B AWS::ApiGateway::RestApi"
        - "stack leanindex-prod with gateway=http: HttpApiF5A9A8A7 AWS::ApiGatewayV2::Api"
  - name: "The log group `AccessLogs` leaves the stack"
    lines:
      "stack leanindex-dev: AccessLogs8B620ECA AWS::Logs::LogGroup": []
      "stack leanindex-prod: AccessLogs8B620ECA AWS::Logs::LogGroup": []
      "stack leanindex-prod: AccessLogs8B620ECA outlives the stack": []
      "stack leanindex-prod with gateway=http: AccessLogs8B620ECA AWS::Logs::LogGroup": []
      "stack leanindex-prod with gateway=http: AccessLogs8B620ECA outlives the stack": []
