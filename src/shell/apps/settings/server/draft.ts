import { Refusal } from '../../../../core/errors';
import {
  type ModelInfo,
  PROVIDER_FACTS,
  type Price,
  type ProviderId,
} from '../../../../core/providers';
import type { ApiChoice } from '../../../../core/schemas/settings';
import { parseAmount, parseTokens, writeAmount } from '../amounts';

/** The least that the settings accept. */
const MIN_CONTEXT_TOKENS = 1024;

export const LIMIT_LABELS = {
  context: 'Context size',
  input: 'Input price',
  output: 'Output price',
  cachedInput: 'Cached input price',
} as const;
export type Limits = Record<keyof typeof LIMIT_LABELS, string>;

/** The form's fields, as typed. */
export interface ServerDraft extends Limits {
  provider: ProviderId;
  address: string;
  key: string;
  isKeyForVisit: boolean;
  model: string;
}

/** Empty where nothing is known, so that one model's price never stays on another. */
export function limitsOf(model: Pick<ApiChoice, 'contextTokens' | 'price'> | undefined): Limits {
  return {
    context: writeAmount(model?.contextTokens),
    input: writeAmount(model?.price?.input),
    output: writeAmount(model?.price?.output),
    cachedInput: writeAmount(model?.price?.cachedInput),
  };
}

export function startDraft(provider: ProviderId, earlier: ApiChoice | undefined): ServerDraft {
  return {
    provider,
    address: earlier?.baseUrl ?? PROVIDER_FACTS[provider].baseUrl ?? '',
    key: '',
    isKeyForVisit: false,
    model: earlier?.model ?? '',
    ...limitsOf(earlier),
  };
}

/** Fills in what the list knows of the model that is named, and keeps what the person has typed. */
export function withListed(draft: ServerDraft, models: readonly ModelInfo[]): ServerDraft {
  const listed = limitsOf(models.find(({ id }) => id === draft.model.trim()));
  const hasPrice = draft.input !== '' || draft.output !== '';
  return { ...draft, ...(hasPrice ? {} : listed), context: draft.context || listed.context };
}

export function serverOf({ address }: ServerDraft): URL | null {
  const typed = address.trim();
  return /^https?:\/\//i.test(typed) && URL.canParse(typed) ? new URL(typed) : null;
}

export function baseUrlOf(draft: ServerDraft): string {
  if (serverOf(draft)) return draft.address.trim();
  throw new Refusal('Give the server’s full address, starting with https:// or http://.');
}

function priceOf(draft: ServerDraft): Price | undefined {
  const input = parseAmount(LIMIT_LABELS.input, draft.input);
  const output = parseAmount(LIMIT_LABELS.output, draft.output);
  const cachedInput = parseAmount(LIMIT_LABELS.cachedInput, draft.cachedInput);
  if (input === null && output === null && cachedInput === null) return undefined;
  if (input === null || output === null)
    throw new Refusal('Give both the input price and the output price, or no price.');
  return { input, output, ...(cachedInput !== null && { cachedInput }) };
}

export function choiceOf(draft: ServerDraft): ApiChoice {
  const baseUrl = baseUrlOf(draft);
  const model = draft.model.trim();
  if (model === '') throw new Refusal('Choose a model from the list, or type its name.');
  const contextTokens = parseTokens(LIMIT_LABELS.context, draft.context, MIN_CONTEXT_TOKENS);
  const price = priceOf(draft);
  return {
    id: 'api',
    provider: draft.provider,
    model,
    baseUrl,
    ...(contextTokens !== null && { contextTokens }),
    ...(price && { price }),
  };
}
