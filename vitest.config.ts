import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src,build,scripts,eval}/**/*.test.{ts,tsx}'],
    setupFiles: ['scripts/testing/property-seed.ts'],
    // The default leaves one core idle, which is half of CI.
    maxWorkers: '100%',
    // Only a guard against hangs: real WebAssembly engines start slowly on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
