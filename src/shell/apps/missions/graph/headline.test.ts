import { expect, test } from 'vitest';
import { headlineOf } from './headline';

test.each([
  ['\n## **rain** leads with `641` rows\n\nMore.', 'rain leads with 641 rows'],
  ['Wrote [report.md](atrium:file/home/report.md).', 'Wrote report.md.'],
  ['-3.5 is the lowest temp\\_min', '-3.5 is the lowest temp_min'],
  ['| a | b |\n|---|---|', ''],
])('%j is headed %j', (report, headline) => {
  expect(headlineOf(report)).toBe(headline);
});
