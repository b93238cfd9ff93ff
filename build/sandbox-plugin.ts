import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import type { Connect, Plugin } from 'vite';
import type { ProgramName } from '../src/core/sandbox';
import type { ServedFiles, ServedProgram } from '../src/tools/sandbox/browser/served-files';
import { PROGRAMS } from '../src/tools/sandbox/programs.js';
import { bundleProgram, ROOT } from './bundle-program.js';

const RELAY_DOCUMENT = '<!doctype html><title>Atrium sandbox</title>\n';

type Load = () => Promise<string | Uint8Array>;

/** Arranges for a file to be served, and gives its address. */
type Publish = (name: string, load: Load) => Promise<string>;

async function publishProgram(name: ProgramName, publish: Publish): Promise<ServedProgram> {
  const assets: Record<string, string> = {};
  for (const path of PROGRAMS[name].assets) {
    const asset = posix.basename(path);
    assets[asset] = await publish(asset, () => readFile(`${ROOT}node_modules/${path}`));
  }
  return { module: await publish(`${name}.js`, () => bundleProgram(name)), assets };
}

async function publishAll(publish: Publish): Promise<ServedFiles> {
  const names = Object.keys(PROGRAMS) as ProgramName[];
  const programs = await Promise.all(
    names.map(async (name) => [name, await publishProgram(name, publish)]),
  );
  const relay = await publish('relay.html', async () => RELAY_DOCUMENT);
  return { relay, programs: Object.fromEntries(programs) };
}

/** Serves each sandbox program and its assets from the app's own origin. */
export function sandboxPlugin(): Plugin {
  const files = new Map<string, Load>();

  /** A name that carries its content's hash can be cached for ever. */
  const publishHashed: Publish = async (name, load) => {
    const content = await load();
    const hash = createHash('sha256').update(content).digest('hex').slice(0, 12);
    const { name: stem, ext } = posix.parse(name);
    const path = `assets/sandbox/${stem}-${hash}${ext}`;
    files.set(path, async () => content);
    return path;
  };

  /** In development a program is bundled when it is asked for, so a reload picks up an edit. */
  const publishLive: Publish = async (name, load) => {
    const path = `assets/sandbox/${name}`;
    files.set(path, load);
    return path;
  };

  function serveFrom(base: string): Connect.NextHandleFunction {
    return (request, response, next) => {
      const path = request.url?.slice(base.length) ?? '';
      const load = files.get(path);
      if (!load) return next();
      load().then((content) => {
        const type = path.endsWith('.html') ? 'text/html' : 'application/octet-stream';
        response.writeHead(200, { 'content-type': type, 'cache-control': 'no-store' });
        response.end(content);
      }, next);
    };
  }

  return {
    name: 'atrium:sandbox',
    apply: (_config, { isPreview }) => !isPreview,
    async config(_config, { command }) {
      const served = await publishAll(command === 'build' ? publishHashed : publishLive);
      // Unlike a virtual module, a constant also reaches the kernel worker's separate build.
      return { define: { __SANDBOX_FILES__: JSON.stringify(served) } };
    },
    configureServer(server) {
      server.middlewares.use(serveFrom(server.config.base));
    },
    async generateBundle() {
      for (const [fileName, load] of files) {
        this.emitFile({ type: 'asset', fileName, source: await load() });
      }
    },
  };
}
