import type { PyodideAPI } from 'pyodide';
import { messageOf, Refusal } from '../../../core/errors';
import type { ProgramHost } from '../../../core/sandbox';
import type { Wheel } from '../script/contract';

/** What `loadPackage` does after its download, which here is the kernel's work. */
interface Installer {
  _api: {
    package_loader: { get_install_dir(place: Wheel['place']): string };
    install(bytes: Uint8Array, fileName: string, folder: string): Promise<void>;
  };
}

/** In order, since a compiled module links against the libraries before it. */
export async function installWheels(
  pyodide: PyodideAPI,
  wheels: Wheel[],
  host: ProgramHost,
): Promise<void> {
  const { _api: api } = pyodide as unknown as Installer;
  for (const { fileName, sha256, place } of wheels) {
    const bytes = await host.readBlob(sha256);
    await api
      .install(bytes, fileName, api.package_loader.get_install_dir(place))
      .catch((error: unknown) => {
        throw new Refusal(`${fileName} could not be loaded: ${messageOf(error)}`);
      });
  }
}
