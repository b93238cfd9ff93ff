// A spreadsheet that opens a CSV runs any cell that starts like a formula, even a quoted one.
// An apostrophe in front keeps it text. Text that already has one gets another, so that taking
// one off again always gives back what was written.

export function guardFormula(text: string): string {
  return /^'*\s*[=+\-@]/.test(text) ? `'${text}` : text;
}

export function unguardFormula(text: string): string {
  return text.startsWith("'") && /^'+\s*[=+\-@]/.test(text) ? text.slice(1) : text;
}
