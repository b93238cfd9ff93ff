import type { Plugin } from 'vite';

const PAGE_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "media-src 'self' blob:",
  "font-src 'self' data:",
  "manifest-src 'self'",
  "frame-src 'self'",
  // A provider's address is the person's choice, so the kernel decides where requests go.
  'connect-src * blob: data:',
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Puts the page's CSP in its markup, so no server has to send it. The dev server needs inline script. */
export function pagePolicyPlugin(): Plugin {
  return {
    name: 'atrium:page-policy',
    apply: 'build',
    transformIndexHtml: () => [
      {
        tag: 'meta',
        attrs: { 'http-equiv': 'Content-Security-Policy', content: PAGE_POLICY },
        injectTo: 'head-prepend',
      },
    ],
  };
}
