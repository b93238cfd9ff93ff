import type { Tool } from '../../core/tool';
import { analyzeImage } from './analyze-image';
import { generateImage } from './generate-image';

export const imageTools: Tool[] = [generateImage, analyzeImage];
