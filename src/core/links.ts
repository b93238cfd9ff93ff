// Links that an answer's Markdown can carry. None of them acts by itself: a suggestion only fills the input.

export type AppLink =
  { kind: 'file'; path: string } | { kind: 'suggest'; goal: string } | { kind: 'settings' };

export const SETTINGS_LINK = 'atrium:settings';

export function fileLink(path: string): string {
  return `atrium:file/${encodeForMarkdown(path)}`;
}

export function suggestionLink(goal: string): string {
  return `atrium:suggest/${encodeForMarkdown(goal)}`;
}

export function parseLink(href: string): AppLink | null {
  if (href === SETTINGS_LINK) return { kind: 'settings' };
  const [, kind, encoded = ''] = /^atrium:(file|suggest)\/(.+)$/.exec(href) ?? [];
  if (!kind) return null;
  try {
    const value = decodeURIComponent(encoded);
    return kind === 'file' ? { kind, path: value } : { kind: 'suggest', goal: value };
  } catch {
    return null;
  }
}

function encodeForMarkdown(value: string): string {
  return encodeURIComponent(value)
    .replaceAll('%2F', '/')
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');
}
