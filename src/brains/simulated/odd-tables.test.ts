import * as XLSX from '@e965/xlsx';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { ask, leadOf, openWorkspace, rowsOf } from './testing/workspace';

const answerOn = async (csv: string, goal: string) =>
  (await ask(await openWorkspace({ 'data.csv': csv }), goal)).answer;

const KEYWORDS =
  'Year,Created By,Total,Count,Top Speed,Order\n2020,ann,10,1,5,x\n2020,bo,20,2,7,y\n2021,ann,40,4,9,y\n';

test.each([
  [
    'total by year',
    [
      ['2020', '30'],
      ['2021', '40'],
    ],
  ],
  [
    'sum of count by created by',
    [
      ['ann', '5'],
      ['bo', '2'],
    ],
  ],
  [
    'average total by order in 2020',
    [
      ['y', '20'],
      ['x', '10'],
    ],
  ],
  [
    'max top speed by year',
    [
      ['2020', '7'],
      ['2021', '9'],
    ],
  ],
  ['top 1 created by by total', [['ann', '50']]],
  [
    'number of rows by year where count is over 1',
    [
      ['2020', '1'],
      ['2021', '1'],
    ],
  ],
])('columns named like the grammar: %s', async (goal, rows) => {
  expect(rowsOf(await answerOn(KEYWORDS, goal))).toEqual(rows);
});

test('values that are also words count only when typed as values', async () => {
  const csv = 'state,grade,n\nIN,A+,1\nOR,A-,2\nME,A,4\nCA,A,8\n';
  expect(leadOf(await answerOn(csv, 'total n in IN or OR'))).toContain('**3**');
  expect(leadOf(await answerOn(csv, 'show me the total n in ca'))).toContain('**8**');
  expect(leadOf(await answerOn(csv, 'total n where grade is A+'))).toContain('**1**');
});

test.each([
  ['code and n where n is over 3', [['CAN', '4']]],
  ['show make and n in the us', [['Kia', '2', 'US']]],
  ['list n for CAN', [['4']]],
  ['LIST N WHERE CODE IS US', [['2']]],
  [
    'open data.csv',
    [
      ['AND', 'Fiat', 'open', '1'],
      ['US', 'Kia', 'shut', '2'],
      ['CAN', 'Audi', 'shut', '4'],
    ],
  ],
])('a small word is neither swallowed nor mistaken for a value: %s', async (goal, rows) => {
  const csv = 'code,make,door,n\nAND,Fiat,open,1\nUS,Kia,shut,2\nCAN,Audi,shut,4\n';
  expect(rowsOf(await answerOn(csv, goal))).toEqual(rows);
});

test('names and values stay text in SQL and in Markdown', async () => {
  const values = ["x'); DROP TABLE source; --", '![a](http://e.test/a.png)', '<b>|*bold*'];
  const csv = `"say ""hi"" \`\`\`",n\n${values.map((value, index) => `${value},${index + 1}`).join('\n')}\n`;
  expect(leadOf(await answerOn(csv, `total n where say hi is "${values[0]}"`))).toContain('**1**');
  const html = await marked(await answerOn(csv, 'total n by say hi, saved as CSV'));
  expect(html).toContain('<td>&lt;b&gt;|*bold*</td>');
  expect(html).not.toMatch(/<img|<b>|<em>|href="http/);
});

test('small values keep their digits, and codes get no separators', async () => {
  const answer = await answerOn(
    'store id,rate\n12001,0.0004\n12001,0.0002\n12002,1500.5\n',
    'average rate by store',
  );
  expect(rowsOf(answer)).toEqual([
    ['12001', '0.0003'],
    ['12002', '1,500.50'],
  ]);
});

test('passes on what the reader left out', async () => {
  const answer = await answerOn('item,amount\npen,10\nink,25\npad,5\nTotal,40\n', 'sum of amount');
  expect(leadOf(answer)).toContain('**40**');
  expect(answer).toMatch(/\n- .*total/i);
});

test('asks which of two columns is meant, and stops if none is chosen', async () => {
  const harness = await openWorkspace({ 'a.csv': 'net price,gross price\n1,10\n3,30\n' });
  const chosen = await ask(harness, 'average price', {
    answer: ({ subject }) => {
      expect(subject).toMatchObject({ options: ['net price', 'gross price'] });
      return { decision: 'approve', text: 'gross price' };
    },
  });
  expect(leadOf(chosen.answer)).toContain('**20**');
  const declined = await ask(harness, 'average price', { answer: () => ({ decision: 'reject' }) });
  expect(declined.answer).toMatch(/^I did nothing/);
});

test('picks the named file, then an attachment, and never a saved result', async () => {
  const harness = await openWorkspace({
    'Documents/2024/Travel Costs.CSV': 'city,amount\nOslo,1\n',
    'Missions/old/result.csv': 'town,amount\nRome,100\n',
    'costs.csv': 'kind,amount\nfood,10\n',
  });
  const lead = async (goal: string, attachments: string[] = []) =>
    leadOf((await ask(harness, goal, { attachments })).answer);
  expect(await lead('total amount in travel costs.csv', ['costs.csv'])).toContain('**1**');
  expect(await lead('total amount from travel costs')).toContain('**1**');
  expect(await lead('total amount', ['costs.csv'])).toContain('**10**');
  expect(await lead('total amount by city')).toContain('**Oslo**');
  expect(await lead('total amount by town')).toContain('did not understand');
});

test('a value is not mistaken for the file of the same name', async () => {
  const harness = await openWorkspace({
    'sales.csv': 'n\n1\n2\n3\n',
    'staff.csv': 'team,salary\nSales,5\nIT,7\n',
  });
  const attached = await ask(harness, 'how many people in Sales', { attachments: ['staff.csv'] });
  expect(leadOf(attached.answer)).toContain('**1 row**');
  expect(leadOf((await ask(harness, 'total salary in Sales')).answer)).toContain('**5**');
});

test('finds a sheet by name or by its columns, and says which', async () => {
  const book = XLSX.utils.book_new();
  XLSX.utils.book_append_sheet(
    book,
    XLSX.utils.aoa_to_sheet([
      ['item', 'cost'],
      ['a', 1],
      ['b', 2],
    ]),
    'Costs',
  );
  XLSX.utils.book_append_sheet(
    book,
    XLSX.utils.aoa_to_sheet([
      ['team', 'cost'],
      ['x', 30],
      ['y', 40],
    ]),
    'Q2 Teams',
  );
  const harness = await openWorkspace({
    'book.xlsx': new Uint8Array(XLSX.write(book, { type: 'array' })),
  });
  for (const goal of [
    'total cost in book.xlsx#Q2 Teams',
    'total cost on sheet q2 teams of book.xlsx',
    'total cost by team in book.xlsx',
  ]) {
    expect((await ask(harness, goal)).answer).toMatch(/\*\*(70|40)\*\*.*sheet “Q2 Teams”/s);
  }
  expect(leadOf((await harness.run('only y')).answer)).toContain('**40**');
  expect(await ask(harness, 'total cost in book.xlsx#Q3')).toMatchObject({
    status: 'failed',
    answer: expect.stringContaining('“Costs” and “Q2 Teams”'),
  });
});

test.each([
  ['Analyze gone.csv', /no file or folder called “gone.csv”/],
  ['Analyze broken.json', /JSON/],
  ['total n in a.csv and b.csv', /one table at a time/],
])('%s fails with its cause', async (goal, cause) => {
  const harness = await openWorkspace({
    'broken.json': '[{"a":',
    'a.csv': 'n\n1\n',
    'b.csv': 'n\n2\n',
  });
  expect(await ask(harness, goal)).toMatchObject({
    status: 'failed',
    answer: expect.stringMatching(cause),
  });
});
