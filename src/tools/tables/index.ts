import type { Tool } from '../../core/tool';
import { describeTable } from './describe-table';
import { queryTable } from './query-table';

export const tableTools: Tool[] = [describeTable, queryTable];
