import { create } from 'zustand';

/** Below this there is no room for a window beside the Assistant, so one thing fills the screen at a time. */
const narrow = matchMedia('(width < 800px)');

export const useScreen = create<{ isNarrow: boolean }>(() => ({ isNarrow: narrow.matches }));

narrow.addEventListener('change', ({ matches }) => useScreen.setState({ isNarrow: matches }));
