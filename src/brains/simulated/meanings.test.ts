// Everyday questions whose literal reading would give a wrong or misleading figure.

import * as XLSX from '@e965/xlsx';
import { beforeAll, expect, test } from 'vitest';
import type { Harness } from '../../kernel/testing/harness';
import { ask, leadOf, linksOf, openWorkspace, rowsOf } from './testing/workspace';

const STATEMENT = [
  '02/01/2025,RENT,Housing,-1000,4000',
  '14/01/2025,TESCO STORES 22,Groceries,-40.5,3959.5',
  '25/01/2025,SALARY,Income,3000,6959.5',
  '25/01/2025,TESCO EXPRESS,Groceries,-9.5,6950',
  '01/02/2025,PRET,Eating out,-5,6945',
  '20/02/2025,TESCO EXPRESS,Groceries,-20,6925',
];
const statement = (rows: string[]) =>
  ['Date,Description,Category,Amount,Balance', ...rows].join('\n');

const SALES = `Order ID,Order Date,Region,Customer,Product,Quantity,Unit Price,Revenue,Status
1,2025-01-05,North,"Acme, Inc.",Laptop,5,1200,6000,Paid
2,2025-02-06,South,Globex,Cable,2,20,40,Paid
3,2025-02-07,South,Globex,Cable,3,20,60,Cancelled
4,2025-02-08,North,Globex,Laptop,2,1200,2400,Refunded`;

function workbook() {
  const book = XLSX.utils.book_new();
  for (const [year, cost] of [
    ['2024', 10],
    ['2025', 300],
  ]) {
    const rows = [
      ['Team', 'Cost'],
      ['IT', cost],
      ['HR', 5],
    ];
    XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(rows), year);
  }
  return new Uint8Array(XLSX.write(book, { type: 'array' }));
}

let harness: Harness;
beforeAll(async () => {
  harness = await openWorkspace({
    'bank.csv': statement(STATEMENT),
    'newest.csv': statement(STATEMENT.toReversed()),
    'debits.csv':
      'Date,Payee,Debit,Credit\n2025-01-14,Tesco,40,\n2025-01-15,Pay,,2000\n2025-01-16,Shell,55,',
    'typed.csv': 'Item,Type,Amount\nPay,Income,900\nRent,Expense,400\nFood,Expense,70',
    'card.csv': 'Shop,Amount\nA,30\nB,45\nC,-10',
    'accounts.csv': 'Date,Account,Balance\n2025-01-01,A,5\n2025-01-01,B,70\n2025-01-02,A,6',
    'sales.csv': SALES,
    'crm.csv': 'Name,Country,Deal\nA,USA,100\nB,usa,200\nC,USA ,50\nD,Germany,300',
    'wide.csv': 'Region,Jan,Feb,Total\nNorth,1,2,3\nSouth,10,20,30',
    'shops.csv': [
      'Shop,Cost',
      ...Array.from({ length: 300 }, (_, at) => `${at < 290 ? 'Aldi' : 'Zara'} ${at},1`),
    ].join('\n'),
    'book.xlsx': workbook(),
  });
});

const answerOn = async (file: string, goal: string) =>
  (await ask(harness, goal, { attachments: [file] })).answer;
const next = async (goal: string) => (await harness.run(goal)).answer;

test.each([
  ['bank.csv', 'total spent per month', /2025-01.*\*1,050\*.*\*25\*.*negative.*spending/],
  ['bank.csv', 'which category did I spend the most on', /^\*\*Housing.*\*1,000\*/],
  ['bank.csv', 'how much did I spend on groceries?', /\*70\*/],
  ['bank.csv', 'how much did I spend at Tesco', /TESCO EXPRESS.*\*70\*/],
  ['bank.csv', 'biggest expense', /highest Amount, \*\*1,000\*/],
  ['bank.csv', 'total income', /\*3,000\*/],
  ['bank.csv', 'total spent since 01/02/2025', /\*25\*.*as 1 February 2025/],
  ['bank.csv', 'income and spending by month', /one at a time/],
  ['bank.csv', 'what is my balance', /\*6,925\*.*running figure/],
  ['bank.csv', 'balance by month', /2025-01.*\*6,950\*.*2025-02.*\*6,925\*/],
  ['newest.csv', 'balance by month', /2025-01.*\*6,950\*.*2025-02.*\*6,925\*/],
  ['bank.csv', 'total balance by month', /its total means nothing/],
  ['accounts.csv', 'balance by month', /^Each “Account” may have its own/],
  ['accounts.csv', 'balance by account', /\*B\*.*\*70\*.*\*A\*.*\*6\*/],
  ['debits.csv', 'how much did I spend', /Debit is \*\*95\*/],
  ['typed.csv', 'total spending', /\*470\*/],
  ['sales.csv', 'how many laptops did we sell', /\*7\*.*sum of “Quantity”/],
  ['sales.csv', 'how many units did we sell by product', /Laptop.*\*7\*.*Cable.*\*5\*/],
  ['sales.csv', 'who are our top 3 customers', /^\*\*Acme.*\*6,000\*.*used “Revenue”/],
  ['sales.csv', 'what was our best month', /^\*\*2025-01.*\*6,000\*/],
  ['sales.csv', 'biggest order', /^\*\*Order ID 1\*.*\*6,000\*/],
  ['sales.csv', 'average order value', /\*2,125\*/],
  ['sales.csv', 'revenue for Acme', /“Acme, Inc.”.*\*6,000\*/],
  ['sales.csv', 'how many orders over $5,000', /\*1\*.*mean “Revenue”/],
  ['sales.csv', 'how many customers', /\*\*2\*\* different Customers/],
  ['sales.csv', 'revenue by region for paid orders', /^\*\*North\*\* has/],
  ['sales.csv', 'latest unit price by region', /North.*\*1,200\*.*South.*\*20\*/],
  ['wide.csv', 'total in Feb', /\*22\*/],
  ['shops.csv', 'total cost at Zara', /contains “Zara”.*\*10\*/],
])('%s: %s', async (file, goal, lead) => {
  expect(leadOf(await answerOn(file, goal))).toMatch(lead);
});

test('a guess offers the other reading, and a follow-up keeps the guess', async () => {
  const [, net] = linksOf(await answerOn('bank.csv', 'spending by category'));
  expect(rowsOf(await next('now by month'))).toEqual([
    ['2025-01', '1,050'],
    ['2025-02', '25'],
  ]);
  expect(leadOf(await next(net))).toMatch(/^\*\*Income.*3,000/);
});

test('asks which sign is spending where most amounts are positive', async () => {
  const { answer } = await ask(harness, 'total spent in card.csv', {
    answer: () => ({ decision: 'approve', text: 'The positive ones' }),
  });
  expect(leadOf(answer)).toContain('**75**');
});

test('a noun that carries a condition does not regroup', async () => {
  await answerOn('sales.csv', 'total revenue by region');
  expect(rowsOf(await next('only paid orders'))).toEqual([
    ['North', '6,000'],
    ['South', '40'],
  ]);
  expect(rowsOf(await next('and just refunded orders'))).toEqual([['North', '2,400']]);
});

test('spellings are merged in groups as in conditions, and the answer says so', async () => {
  const answer = await answerOn('crm.csv', 'total deal by country');
  expect(rowsOf(answer)).toEqual([
    ['USA', '350'],
    ['Germany', '300'],
  ]);
  expect(answer).toContain('count as one, such as “USA” and “usa”');
});

test('a follow-up reads only the conversation’s table, and offers the others', async () => {
  await answerOn('debits.csv', 'total debit');
  const { answer, calls } = await harness.run('total deal by country');
  expect(leadOf(answer)).toContain('did not understand');
  expect([...calls.values()].filter(({ name }) => name === 'describe_table')).toHaveLength(1);
  expect(leadOf(await next(linksOf(answer)[0]))).toContain('**350**');
});

test('names the sheets that were skipped, and a year picks its sheet', async () => {
  expect(leadOf(await answerOn('book.xlsx', 'total cost'))).toMatch(/\*15\*.*not “2025”/);
  expect(leadOf(await next('now for 2025'))).toMatch(/\*305\*.*not “2024”/);
});

test('a column keeps its decimals even', async () => {
  const rows = rowsOf(await answerOn('bank.csv', 'first 2 rows'));
  expect(rows.map((row) => row[3])).toEqual(['-1,000.0', '-40.5']);
});

test('an analysis leads with the main measure, and can leave rows out', async () => {
  const feedback = ['leave out cancelled orders'];
  const { answer } = await ask(harness, 'Analyze sales.csv and write a report', {
    answer: () =>
      feedback.length > 0 ? { decision: 'revise', text: feedback.pop() } : { decision: 'approve' },
  });
  expect(leadOf(answer)).toMatch(/^“Revenue” adds up to \*\*8,440\*\*.*\*\*3 rows/);
  expect(answer).toMatch(/North\*\* has the highest total Revenue, \*\*8,400.*South.*\*\*40\*/);
  expect(answer).toContain('average of **2,813.33**');
});
