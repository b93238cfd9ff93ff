/** Some browsers return from `print` while their dialog still needs the frame, so it stays until the next. */
let frame: HTMLIFrameElement | null = null;

/** Prints a document of its own, without the desktop round it. */
export async function printDocument(html: string): Promise<void> {
  frame?.remove();
  const own = document.createElement('iframe');
  frame = own;
  // The page needs the same origin to start the printing. No script may run inside.
  own.sandbox.add('allow-same-origin', 'allow-modals');
  Object.assign(own, { title: 'Report to print', tabIndex: -1, ariaHidden: 'true', srcdoc: html });
  own.style.cssText = 'position:fixed;width:0;height:0;border:0;visibility:hidden';
  await new Promise((resolve) => {
    own.addEventListener('load', resolve, { once: true });
    document.body.append(own);
  });
  // A browser names the PDF after the page, not after the frame.
  const { title } = document;
  document.title = own.contentDocument?.title ?? title;
  try {
    own.contentWindow?.print();
  } finally {
    document.title = title;
  }
}
