import type { ProviderFault } from '@shared/error-codes'
import { FubiError } from '@shared/errors'
import { clip, storable } from '@shared/prose/text'
import type { ProviderError } from './adapters/adapter'

const explanations: Record<ProviderFault, string> = {
  bad_key: 'did not accept the key. Check it in the settings.',
  no_credit: 'says that the account has no credit left. Top it up, or use another provider.',
  rate_limited: 'is limiting requests. Try again in a while.',
  refused: 'refused this content. Reword the beats, or use another model.',
  prompt_too_large: 'cannot take a prompt this long. Lower the context budget, or use a larger model.',
  bad_request: 'turned the request down. Check the address and the name of the model.',
  not_an_api: 'answered, but not as a model does. Check the address: an OpenAI-compatible one usually ends in /v1.',
  provider_down: 'could not be reached, or failed. Check the address and the network, then try again.',
  timeout: 'went silent. Try again.',
  stream_cut: 'broke off before the end. Continue the draft, or try again.',
  length: 'reached its output limit before the end. Continue the draft, or use another model.',
  looping: 'began to repeat itself, and was stopped. Try again, or use another model.',
  bad_output: 'gave no usable answer. Try again, or use another model.',
}

/** These come with Fubi's own diagnosis, in English. The others come with the words of the provider or the network. */
const foundByFubi: ReadonlySet<ProviderFault> = new Set(['bad_output', 'length', 'looping', 'timeout', 'stream_cut'])

/** A provider's error in words for the author. Some providers echo the key, which must not reach the ledger. */
export function explain(error: ProviderError, provider: string, key: string | null): FubiError {
  const words = key ? error.message.replaceAll(key, '[key]') : error.message
  const said = clip(storable(words).replace(/\s+/g, ' '), 300)
  const message = `${provider} ${explanations[error.code]} (${said})`
  return new FubiError(error.code, message, { provider, ...(!foundByFubi.has(error.code) && { said }) })
}

export const noProvider = (): FubiError =>
  new FubiError(
    'no_provider',
    'No model is set up for this. Add a provider in the settings, or with `fubi provider add`.',
  )

export const overWindow = (model: string, needed: number, window: number): FubiError =>
  new FubiError(
    'over_window',
    `Nothing was sent: this needs about ${needed} tokens, and ${model} holds ${window}. Use a larger model, or give this one a larger window and test it in the settings.`,
    { model, needed, window },
  )

/** Failures that the same request may well not meet a second time. */
export const passing: ReadonlySet<string> = new Set(['rate_limited', 'provider_down', 'stream_cut'])
