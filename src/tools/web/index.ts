import type { Tool } from '../../core/tool';
import { webFetch } from './web-fetch';
import { webSearch } from './web-search';

export const webTools: Tool[] = [webSearch, webFetch];
