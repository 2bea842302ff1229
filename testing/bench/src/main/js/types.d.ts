// Only testing/bench/run installs these, and the checks must pass without them.
declare module "@aws-sdk/client-dynamodb";
declare module "electrodb";
