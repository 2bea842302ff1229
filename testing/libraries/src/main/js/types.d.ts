// Only .ci/run installs these, and the checks must pass without them. The benchmarks declare the others.
declare module "@aws-sdk/lib-dynamodb";
declare module "dynamodb-onetable";
declare module "dynamodb-toolbox";

/** An entity, by its route. */
type Kind = "users" | "projects" | "tasks";

type Item = Record<string, any>;

/** The tracker, as one library stores it. */
interface App {
  createTable(): Promise<unknown>;
  create(kind: Kind, item: Item): Promise<unknown>;
  get(kind: Kind, key: Item): Promise<Item | null | undefined>;
  /** `changes` has null for a field that is removed, and `item` is the result. */
  update(kind: Kind, item: Item, changes: Item): Promise<unknown>;
  remove(kind: Kind, key: Item): Promise<unknown>;
  /** The query behind each of the tracker's lists. */
  queries: Record<string, (partition: Item) => Promise<Item[]>>;
  /** The collection of a project and its tasks. */
  board(partition: Item): Promise<Item[]>;
  /** The names under which the library returns the times of creation and of the last update. */
  stamps: [string, string];
  /** A time as the library returns those. */
  stamp(time: Date): unknown;
  /** The item as the library should return it, but for those two times. */
  expected(kind: Kind, item: Item): Item;
}
