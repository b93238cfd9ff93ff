/**
 * For a missing path, the existing one with the same name and the most folders above it in common,
 * whatever the case. Models often put a real name under a made-up folder, such as /home/user.
 */
export function likeliestPath(missing: string, paths: Iterable<string>): string | undefined {
  const wanted = missing.toLowerCase().split('/').reverse();
  let best: { path: string; shared: number } | undefined;
  for (const path of paths) {
    const names = path.toLowerCase().split('/').reverse();
    const differing = names.findIndex((name, index) => name !== wanted[index]);
    const shared = differing < 0 ? names.length : differing;
    if (path !== missing && shared > (best?.shared ?? 0)) best = { path, shared };
  }
  return best?.path;
}
