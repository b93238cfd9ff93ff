import type { Settings } from '../../../core/schemas/settings';
import { asFolder } from '../lock';

const PYPI = 'https://pypi.org/simple/';

/** PyPI lists a project on one site and serves its files from another. */
const PYPI_FILES = 'https://files.pythonhosted.org';

export function indexFolder({ pypiUrl }: Settings): URL {
  const folder = asFolder(pypiUrl ?? PYPI);
  return folder.pathname === '/' ? new URL('simple/', folder) : folder;
}

/** With an index of the person's own, nothing goes to PyPI. */
export function indexOrigins(settings: Settings): string[] {
  const { origin } = indexFolder(settings);
  return origin === new URL(PYPI).origin ? [origin, PYPI_FILES] : [origin];
}
