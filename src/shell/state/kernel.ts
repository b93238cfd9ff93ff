import type { KernelClient } from '../../core/kernel-api';
import { connectKernel } from '../../kernel/client';

export const kernel: KernelClient = connectKernel();
