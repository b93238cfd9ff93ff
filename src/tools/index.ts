import type { Tool } from '../core/tool';
import { chartTools } from './charts';
import { codeTools } from './code';
import { fileTools } from './files';
import { tableTools } from './tables';

export const TOOLS: readonly Tool[] = [...fileTools, ...tableTools, ...chartTools, ...codeTools];
