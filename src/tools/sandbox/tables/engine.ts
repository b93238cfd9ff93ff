import {
  createDuckDB,
  DEFAULT_RUNTIME,
  type DuckDBBindings,
  type DuckDBConnection,
  VoidLogger,
} from '@duckdb/duckdb-wasm/blocking';
import { quoteName } from './sql-text';

/** Half of what 32-bit WebAssembly can address: DuckDB does not count all that it allocates. */
export const MEMORY_LIMIT = '2GB';

const SETTINGS = `
  SET autoinstall_known_extensions = false;
  SET autoload_known_extensions = false;
  SET temp_directory = '';
  SET enable_external_access = false;
  SET memory_limit = '${MEMORY_LIMIT}';
  SET lock_configuration = true;`;

export interface ArrowInput {
  name: string;
  /** An Arrow IPC stream. */
  arrow: Uint8Array;
}

export interface Engine {
  /** Runs `work` on a new database that holds only these tables and is gone afterwards. */
  withDatabase<Result>(tables: ArrowInput[], work: (database: DuckDBConnection) => Result): Result;
  /** Where each of the SQL's tokens starts, in UTF-8 bytes. Comments are not tokens. */
  tokenOffsets(sql: string): number[];
}

export async function startEngine(wasm: Uint8Array): Promise<Engine> {
  const bindings = await instantiate(wasm);
  bindings.open({});
  return {
    tokenOffsets: (sql) => bindings.tokenize(sql).offsets,
    withDatabase(tables, work) {
      const database = bindings.connect();
      try {
        database.query(SETTINGS);
        defineToday(database);
        for (const { name, arrow } of tables) database.insertArrowFromIPCStream(arrow, { name });
        return work(database);
      } finally {
        database.close();
        bindings.open({});
      }
    },
  };
}

/** The library can load its WebAssembly only from an address, and the sandbox has none to give. */
async function instantiate(wasm: Uint8Array): Promise<DuckDBBindings> {
  const module = await WebAssembly.compile(wasm as Uint8Array<ArrayBuffer>);
  const bundle = { mainModule: '', mainWorker: '' };
  const bundles = { mvp: bundle, eh: bundle };
  const bindings = await createDuckDB(bundles, new VoidLogger(), DEFAULT_RUNTIME);
  Object.assign(globalThis, { DUCKDB_RUNTIME: DEFAULT_RUNTIME });
  return new Promise((resolve, reject) => {
    function instantiateWasm(
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ): WebAssembly.Exports {
      WebAssembly.instantiate(module, imports)
        .then((instance) => receive(instance, module))
        .catch(reject);
      return {};
    }
    Object.assign(bindings, { instantiateWasm })
      .instantiate(() => {})
      .then(resolve, reject);
  });
}

/** DuckDB keeps these two in its time zone extension, which this build lacks. */
function defineToday(database: DuckDBConnection): void {
  const now = new Date();
  const today = `make_date(${now.getFullYear()}, ${now.getMonth() + 1}, ${now.getDate()})`;
  for (const name of ['current_date', 'today']) {
    database.query(`CREATE MACRO ${quoteName(name)}() AS ${today}`);
  }
}
