import type { AgentState, MissionState } from '../mission/state';

/** Each turn is parsed and laid out, many times a second while playing. Between this many and twice as many are kept. */
const RECENT_TURNS = 100;

/** Whole blocks are dropped, so the turns that stay keep their places from one event to the next. */
function shorten(agent: AgentState): AgentState {
  const { transcript, compaction } = agent;
  const dropped = (Math.floor(transcript.length / RECENT_TURNS) - 1) * RECENT_TURNS;
  return {
    ...agent,
    transcript: transcript.slice(dropped),
    compaction: compaction && { ...compaction, at: compaction.at - dropped },
  };
}

/** For showing only. It is `state` itself unless some transcript is very long. */
export function withRecentTurns(state: MissionState): MissionState {
  const long = [...state.agents.values()].filter(
    ({ transcript }) => transcript.length >= 2 * RECENT_TURNS,
  );
  if (long.length === 0) return state;
  const agents = new Map(state.agents);
  for (const agent of long) agents.set(agent.id, shorten(agent));
  return { ...state, agents };
}
