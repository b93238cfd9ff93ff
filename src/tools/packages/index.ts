import type { Tool } from '../../core/tool';
import { listPackages, searchPackages } from './browse';
import { installPackage } from './install';
import { type LoadLock, loadPyodideLock } from './lock';
import { removePackage } from './remove';

export function createPackageTools(loadLock: LoadLock): Tool[] {
  return [listPackages, searchPackages, installPackage, removePackage].map((create) =>
    create(loadLock),
  );
}

export const packageTools: Tool[] = createPackageTools(loadPyodideLock);
