import type { Tool } from '../../core/tool';
import { makeChart } from './make-chart';

export const chartTools: Tool[] = [makeChart];
