import { CFB, utils } from '@e965/xlsx';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { makeWorkbook, namesOf, readText } from '../testing/tables';
import { readTable } from './read';
import { MAX_UNPACKED_BYTES } from './workbook';

const SHEET = 'xl/worksheets/sheet1.xml';
const DATA = [
  ['k', 'n'],
  ['a', 1],
  ['b', 2],
];
const read = (bytes: Uint8Array, sheet?: string) => readTable(bytes, { name: 'book.xlsx', sheet });

function editSheetXml(bytes: Uint8Array, edit: (xml: string) => string) {
  const parts = unzipSync(bytes);
  return zipSync({ ...parts, [SHEET]: strToU8(edit(strFromU8(parts[SHEET]))) });
}

describe.each(['xlsx', 'xls'] as const)('%s', (bookType) => {
  it('reads typed cells', async () => {
    const cells = [
      { t: 'n', v: 40939, z: 'd/m/yy' },
      { t: 'n', v: 40939.75, z: 'yyyy-mm-dd hh:mm' },
      { t: 'n', v: 0.5, z: 'h:mm' },
      { t: 'n', v: 501, z: '00000' },
      { t: 'n', v: 1.234, z: '#,##0.0 "days"' },
      true,
      'Größe €',
    ];
    const bytes = makeWorkbook({ Data: [[...'abcdefg'], cells] }, { bookType });
    expect(await read(bytes)).toMatchObject({
      rows: [['2012-01-31', '2012-01-31 18:00:00', '12:00:00', '00501', 1.234, true, 'Größe €']],
      notes: [],
      sheet: 'Data',
    });
  });

  it('counts days from 1904 when the workbook does', async () => {
    const bytes = makeWorkbook(
      { Data: [['day'], [{ t: 'n', v: 39477, z: 'yyyy-mm-dd' }]] },
      {
        bookType,
        edit: (book) => {
          book.Workbook = { WBProps: { date1904: true } };
        },
      },
    );
    expect((await read(bytes)).rows).toEqual([['2012-01-31']]);
  });

  it('joins a merged header, and repeats a merged label but not a merged amount', async () => {
    const rows = [
      ['Region', 'Sales'],
      [null, 'Q1', 'Q2'],
      ['N', 1, 2],
      [null, 3],
    ];
    const bytes = makeWorkbook(
      { Data: rows },
      {
        bookType,
        edit: (book) => {
          book.Sheets.Data['!merges'] = ['A1:A2', 'B1:C1', 'A3:A4', 'C3:C4'].map(
            utils.decode_range,
          );
        },
      },
    );
    const table = await read(bytes);
    expect(namesOf(table)).toEqual(['Region', 'Sales Q1', 'Sales Q2']);
    expect(table.rows).toEqual([
      ['N', 1, 2],
      ['N', 3, null],
    ]);
  });

  it('refuses a file that was cut short', async () => {
    const bytes = makeWorkbook({ Data: DATA }, { bookType });
    await expect(read(bytes.slice(0, bytes.length / 2))).rejects.toThrow(/damaged/);
  });
});

describe('several sheets', () => {
  const bytes = makeWorkbook(
    {
      Cover: [['Report']],
      Old: DATA,
      Sales: DATA,
      Costs: [
        ['k', 'n'],
        ['z', 9],
      ],
    },
    {
      edit: (book) => {
        book.Workbook = { Sheets: [{}, { Hidden: 1 }, {}, {}] };
      },
    },
  );

  it('passes over a cover and a hidden sheet, and names its choice', async () => {
    expect(await read(bytes)).toMatchObject({
      sheet: 'Sales',
      sheets: ['Cover', 'Old', 'Sales', 'Costs'],
      notes: [expect.stringMatching(/Read the sheet "Sales".*"Costs"/)],
    });
  });

  it('names every sheet with data that it did not read, and no empty one', async () => {
    const others = [...'BCDEFGH'];
    const sheets = Object.fromEntries(['A', ...others].map((name) => [name, DATA]));
    expect((await read(makeWorkbook({ ...sheets, Empty: [] }))).notes).toEqual([
      `Read the sheet "A". Not read: "${others.join('", "')}".`,
    ]);
  });

  it('finds a sheet in any letter case, and lists them all for an unknown one', async () => {
    expect((await read(bytes, 'COSTS')).rows).toEqual([['z', 9]]);
    await expect(read(bytes, 'Tax')).rejects.toThrow('"Cover", "Old", "Sales", "Costs"');
  });
});

it.each(['<f>B2*2</f>', '<f>B2*2</f><v></v>', '<f>B2*2</f><v/>'])(
  'names the formula %s, which has no saved value',
  async (xml) => {
    const { rows, notes } = await read(
      editSheetXml(makeWorkbook({ Data: DATA }), (sheet) => sheet.replace('<v>2</v>', xml)),
    );
    expect(rows).toEqual([
      ['a', 1],
      ['b', null],
    ]);
    expect(notes).toEqual([expect.stringMatching(/no saved value as empty: B3/)]);
  },
);

it('reads an error cell as empty, not as its code', async () => {
  const { rows, notes } = await read(makeWorkbook({ Data: [...DATA, ['c', { t: 'e', v: 7 }]] }));
  expect([rows[2], notes]).toEqual([['c', null], [expect.stringContaining('#DIV/0!')]]);
});

it('reads the web page or the text that some systems export as .xls', async () => {
  const page =
    '<html><table><tr><td>k</td><td>n</td></tr><tr><td>007</td><td>1,5</td></tr></table></html>';
  expect((await readText(page, 'a.xls')).rows).toEqual([['007', 1.5]]);
  expect((await readText('k\tn\na\t1', 'a.xls')).rows).toEqual([['a', 1]]);
});

it('refuses a sheet whose XML breaks off', async () => {
  const bytes = editSheetXml(makeWorkbook({ Data: DATA }), (xml) =>
    xml.slice(0, xml.indexOf('<row r="3"')),
  );
  await expect(read(bytes)).rejects.toThrow(/damaged/);
});

it('refuses a workbook with a password', async () => {
  const container = CFB.utils.cfb_new();
  CFB.utils.cfb_add(container, '/EncryptionInfo', new Uint8Array(64));
  CFB.utils.cfb_add(container, '/EncryptedPackage', new Uint8Array(64));
  await expect(read(new Uint8Array(CFB.write(container, { type: 'array' })))).rejects.toThrow(
    /password/,
  );
});

it('refuses an archive that declares too large a part, before unpacking it', async () => {
  const bytes = Buffer.from(
    zipSync({ [SHEET]: new Uint8Array(MAX_UNPACKED_BYTES / 256) }, { level: 0 }),
  );
  const entry = bytes.indexOf('PK\x01\x02');
  const [methodField, sizeField, deflate] = [entry + 10, entry + 24, 8];
  bytes.writeUInt16LE(deflate, methodField);
  bytes.writeUInt32LE(MAX_UNPACKED_BYTES * 2, sizeField);
  await expect(read(bytes)).rejects.toThrow(/unpacks to 512 MB/);
});
