import { connectKernel } from '../kernel/client';

connectKernel();
