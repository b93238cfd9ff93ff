import type { Cell } from '../../core/tables';

/**
 * How strongly a label suggests that its row sums up others.
 * - `certain`: "Subtotal", "Grand total". Nothing else is called that.
 * - `plain`: "Total", "Sum". It may also be the name of a company or a group.
 * - `qualified`: "North total", "Total Energies", "All regions". Often just a name.
 * - `statistic`: "Average", "Max".
 */
export type TotalLabel = 'certain' | 'plain' | 'qualified' | 'statistic';

const TOTAL =
  'totals?|totaal|totale|totalt|totaux|sum|summe|suma|summa|gesamt|insgesamt|ergebnis|razem|итого|всего|合計|合计|总计';
const CERTAIN =
  'sub[- ]?totals?|grand[- ]?totals?|sous[- ]total|total g[eé]n[eé]ral|zwischensumme|gesamtsumme|gesamtergebnis|小計|小计';
const PATTERNS: [TotalLabel, RegExp][] = [
  ['certain', new RegExp(`^(?:${CERTAIN})(?:$|[ :(])| (?:${CERTAIN})$`, 'i')],
  ['plain', new RegExp(`^(?:${TOTAL})$`, 'i')],
  ['qualified', new RegExp(`^(?:${TOTAL}|all|overall|world)(?:$|[ :(])| (?:${TOTAL})$`, 'i')],
  [
    'statistic',
    /^(?:average|avg|mean|median|min|minimum|max|maximum|count|mittelwert|durchschnitt|moyenne)$/i,
  ],
];
const ANY = new RegExp(
  `${TOTAL}|${CERTAIN}|^\\W*(?:all|overall|world|av|me|m[ia][nxt]|count|durch|moy)`,
  'i',
);

/** Anything longer is a description that happens to hold the word. */
const MAX_LABEL_LENGTH = 60;

export function totalLabelOf(cell: Cell | undefined): TotalLabel | null {
  if (typeof cell !== 'string' || cell.length > MAX_LABEL_LENGTH || !ANY.test(cell)) return null;
  const label = cell.replace(/^[-*=_\s]+|[-*=_:.\s]+$/g, '');
  return PATTERNS.find(([, pattern]) => pattern.test(label))?.[0] ?? null;
}

/** What a qualified label is the total of: "north" for "North total". */
export function subjectOf(label: string): string {
  const words = new RegExp(`^(?:${TOTAL})(?: for| of)?|(?:${TOTAL})$`, 'gi');
  return label
    .replace(/[:()*]/g, '')
    .trim()
    .replace(words, '')
    .trim()
    .toLowerCase();
}
