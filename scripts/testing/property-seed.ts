import fc from 'fast-check';

// A seed from the clock would let the same commit pass one day and fail the next.
fc.configureGlobal({ seed: Number(process.env.ATRIUM_SEED ?? 1) });
