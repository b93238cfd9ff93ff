import { expect, it } from 'vitest';
import { environmentOf, markerHolds } from './marker';

const holds = (marker: string) => markerHolds(marker, environmentOf('3.14.2', 'a-b'));

it.each([
  ['python_version < "3.8"', false],
  ['"3.9" <= python_version', true],
  ["python_full_version == '3.14.*'", true],
  ['python_version ~= "3.10"', true],
  ['sys.platform != "win32"', true],
  ['"linux" not in sys_platform', true],
  ['python_version in "2.6 2.7"', false],
  ['extra == "A_b"', true],
  ['os_name == "posix" or os_name == "nt" and extra == "c"', true],
  ['(os_name == "posix" or os_name == "nt") and extra == "c"', false],
])('reads %s as %s', (marker, expected) => {
  expect(holds(marker)).toBe(expected);
});

it.each(['constructor == "x"', '(os_name == "nt"', 'os_name', 'os_name == "nt" "x"'])(
  'refuses %s',
  (marker) => {
    expect(() => holds(marker)).toThrow('cannot be read');
  },
);
