import { pathToFileURL } from 'node:url';
import { button, expect, openApp, test, windowNamed } from './desktop/fixtures';

const row = (cell: string): string => `|${` ${cell} |`.repeat(12)}\n`;

const REPORT = `# Rain in Seattle

Source: [rain.csv](rain.csv).

![Rain by month](rain.svg)

${row('precipitation')}${row('-:')}${row('1,226.00').repeat(50)}
## From a stranger

<script>document.title = 'ran'</script> <img src="https://example.com/raw.png">

[Run](javascript:alert(1)), [the source](https://example.com/source) and a note.[^1]

![Pixel](https://example.com/pixel.png) ![](gone.png) ![](secret.png) ![Active](active.svg)

[^1]: The note.
`;

const ACTIVE_SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" onload="fetch('https://example.com/a')">
<image href="https://example.com/b.png"/><circle cx="20" cy="20" r="18" fill="teal"/></svg>`;

test('a report leaves as one file that needs nothing else, and prints', async ({
  atrium,
  browser,
  page,
}, { outputDir }) => {
  await atrium.writeFile('rain.csv', 'month,rain\nJan,466\nFeb,422\n');
  const chart = { table: 'rain.csv', kind: 'bar', x: 'month', y: 'rain', title: 'Rain' };
  await page.evaluate((args) => window.atrium.tools.call('make_chart', args), {
    ...chart,
    save_as: 'rain.svg',
  });
  await atrium.writeFile('report.md', REPORT);
  await atrium.writeFile('active.svg', ACTIVE_SVG);
  await atrium.writeFile('secret.png', 'Not a picture');
  await (await openApp(page, 'Files')).getByText('report.md').click();
  const preview = windowNamed(page, 'report.md');

  await button(preview, 'Export report').click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Save as one HTML file' }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe('report.html');
  await expect(page.getByText('The report lacks the image Pixel and 2 more')).toBeVisible();
  const saved = `${outputDir}/report.html`;
  await download.saveAs(saved);

  const context = await browser.newContext({ offline: true });
  const reader = await context.newPage();
  const requests: string[] = [];
  reader.on('request', (request) => requests.push(request.url()));
  await reader.goto(pathToFileURL(saved).href);
  await expect(reader).toHaveTitle('Rain in Seattle');
  const widths = await reader
    .getByRole('img')
    .evaluateAll((images: HTMLImageElement[]) => images.map(({ naturalWidth }) => naturalWidth));
  expect(widths.filter((width) => width > 0)).toHaveLength(2);
  await expect(reader.getByRole('link')).toHaveText(['the source']);
  await expect(reader.getByText('secret.png is not included')).toBeVisible();
  await expect(reader.getByText('<script>')).toBeVisible();
  expect(requests.filter((url) => !url.startsWith('data:'))).toEqual([reader.url()]);
  await reader.setViewportSize({ width: 360, height: 740 });
  expect(await reader.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  const pages = (await reader.pdf()).toString('latin1').match(/\/Type \/Page\b/g) ?? [];
  expect(pages.length).toBeGreaterThan(1);
  await context.close();

  // No test can work the browser's own dialog, so this hears what it would be given.
  const printing = page.evaluate(
    () =>
      new Promise((resolve) => {
        const hear = ({ target }: Event): void => {
          if (!(target instanceof HTMLIFrameElement) || !target.contentWindow) return;
          const { document: printed } = target.contentWindow;
          target.contentWindow.print = () =>
            resolve({
              images: [...printed.images].filter(({ naturalWidth }) => naturalWidth > 0).length,
              margin: getComputedStyle(printed.body).margin,
            });
        };
        document.addEventListener('load', hear, true);
      }),
  );
  await button(preview, 'Export report').click();
  await page.getByRole('menuitem', { name: 'Print or save as PDF' }).click();
  expect(await printing).toEqual({ images: 2, margin: '0px' });
});
