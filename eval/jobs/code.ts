import { statesFigure } from '../checks/figures';
import { probePrints, uses } from '../checks/words';
import type { Job } from '../job';
import answers from './answers.json';

export const CODE_JOBS: Job[] = [
  {
    id: 'code/python',
    goal: 'Use Python to count the prime numbers below 5000',
    checks: [uses('run_python'), statesFigure(answers.primesBelow5000)],
  },
  {
    id: 'code/javascript',
    goal: 'Use JavaScript to add up the squares of the numbers from 1 to 300',
    checks: [uses('run_js'), statesFigure(answers.squaresTo300)],
  },
  {
    id: 'code/write',
    goal: 'Write leap.py with a function is_leap(year) that says whether a year is a leap year',
    probe: 'from leap import is_leap\nprint([bool(is_leap(y)) for y in (1900, 2000, 2023, 2024)])',
    checks: [probePrints('[False, True, False, True]')],
  },
  {
    id: 'code/fix',
    goal: 'The function mean in averages.py gives wrong results. Fix it',
    files: { 'averages.py': 'def mean(values):\n    return sum(values) / (len(values) + 1)\n' },
    mayChange: ['averages.py'],
    probe: 'from averages import mean\nprint([float(mean(v)) for v in ([2, 4, 9], [1, 2])])',
    checks: [probePrints('[5.0, 1.5]')],
  },
];
