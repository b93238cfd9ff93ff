import { Refusal } from '../../core/errors';
import type { FileNode } from '../../core/schemas/files';
import type { ToolContext } from '../../core/tool';
import { downloadFromPyodide } from './download';
import type { Lock } from './lock';
import { withDependencies } from './package';
import { type InstalledPackage, keep, readStock, readWheel } from './stock';

const IMPORT_LINE = /^[ \t]*(?:from[ \t]+(\w+)[\w.]*[ \t]+import\b|import[ \t]+([\w., \t]+))/gm;

const OTHER_WAYS =
  'query_table analyses tables (CSV, JSON, xlsx) and make_chart draws charts, with no package.';

/** Only a guess, which saves runs. What the code really lacks shows when it runs. */
export function likelyImports(code: string, files: FileNode[]): string[] {
  const named = [...code.matchAll(IMPORT_LINE)].flatMap(
    ([, from, list = '']) => from ?? list.split(',').map((part) => /\w+/.exec(part)?.[0] ?? ''),
  );
  const sources = files.filter(({ path }) => path.endsWith('.py'));
  const own = new Set(
    sources.flatMap(({ path }) => path.slice(0, -'.py'.length).split('/').slice(2)),
  );
  return [...new Set(named)].filter((module) => !own.has(module));
}

/** The packages of one call of `run_python`. Only names in the lock ever reach the network. */
export class RunPackages {
  /** Each after its dependencies. */
  private readonly chosen = new Map<string, InstalledPackage>();
  /** Why a module's package could not be had. */
  private readonly failures = new Map<string, string>();

  constructor(
    private readonly lock: Lock,
    private readonly context: ToolContext,
  ) {}

  get wheels(): InstalledPackage[] {
    return [...this.chosen.values()];
  }

  /** Null unless that is the hash of one of `wheels`. */
  read(hash: string): Promise<Uint8Array> | null {
    const wheel = this.wheels.find(({ sha256 }) => sha256 === hash);
    return wheel ? readWheel(this.context.shelf, wheel.name) : null;
  }

  /** True when that added a wheel. A failed download fails nothing, since the import may be optional. */
  async provide(modules: string[]): Promise<boolean> {
    const countBefore = this.chosen.size;
    for (const module of modules) {
      if (this.failures.has(module)) continue;
      try {
        await this.provideModule(module);
      } catch (error) {
        if (this.context.signal.aborted || !(error instanceof Refusal)) throw error;
        this.failures.set(module, error.message);
      }
    }
    return this.chosen.size > countBefore;
  }

  /** What to say about the modules that the last run still lacked. */
  advise(lacked: string[], error: string | null): string[] {
    const failed = lacked.filter((module) => this.failures.has(module));
    const unknown = lacked.filter((module) => !failed.includes(module) && error?.includes(module));
    return [
      ...failed.map((module) => `${module} could not be downloaded: ${this.failures.get(module)}`),
      ...unknown.map(
        (module) =>
          `No installed package provides ${module}. If it is on PyPI, call install_package with the project's name, which can differ from the module's.`,
      ),
      ...(error !== null && failed.length > 0 ? [OTHER_WAYS] : []),
    ];
  }

  private async provideModule(module: string): Promise<void> {
    const { shelf } = this.context;
    const { installed, known } = await readStock(shelf, this.lock);
    const providersIn = (packages: typeof known): string[] =>
      [...packages.values()]
        .filter(({ imports }) => imports.includes(module))
        .map(({ name }) => name);
    const atHand = providersIn(installed);
    const needed = withDependencies(atHand.length > 0 ? atHand : providersIn(known), known);
    const lacking = needed.filter(({ name }) => !installed.has(name));
    const downloads = await Promise.all(
      lacking.map((wanted) => downloadFromPyodide(wanted, this.context)),
    );
    const added = downloads.length > 0 ? await keep(shelf, downloads) : [];
    for (const { name } of needed) {
      const record = installed.get(name) ?? added.find((other) => other.name === name);
      this.chosen.set(name, record as InstalledPackage);
    }
  }
}
