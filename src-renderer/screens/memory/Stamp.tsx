import { createContext, use } from 'react'
import { showValue } from '@shared/bible/schema'
import type { ShownStamp } from '@shared/contract/memory'
import { clip } from '@shared/prose/text'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork, type OpenWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Pairs } from '../../ui/Pairs'
import { useEntries } from './inputs'

/** Gives the links below it another way to open a passage than by going to its chapter. */
export const PassageOpener = createContext<OpenWork['jumpTo'] | null>(null)

function useOpener(): OpenWork['jumpTo'] {
  const { jumpTo } = useWork()
  return use(PassageOpener) ?? jumpTo
}

/** The chapter where something became true, which leads to its quote there. */
export function ChapterLink({ position, quote }: { position: number; quote?: string | null }) {
  const { nameAt, idAt } = useWork()
  const jumpTo = useOpener()
  return idAt(position) ? (
    <button type="button" className="chapter-link" title={quote ?? undefined} onClick={() => jumpTo(position, quote)}>
      {nameAt(position)}
    </button>
  ) : (
    <small className="muted chapter-link-none">{nameAt(position)}</small>
  )
}

export function QuoteLink({ position, quote }: { position: number; quote: string | null }) {
  const jumpTo = useOpener()
  return (
    quote && (
      <button type="button" className="quote" onClick={() => jumpTo(position, quote)}>
        {clip(quote, 160)}
      </button>
    )
  )
}

export function StateTag({ state }: { state: ShownStamp['state'] }) {
  const { t } = useTranslation()
  return state !== 'intact' && <small className={`tag ${state}`}>{t(`bible.state.${state}`)}</small>
}

/** The shown values of a relation or an event. */
export function TypedValues({ type, values }: { type: string; values: Record<string, string> }) {
  const { catalog, work } = useWork()
  const { namesOf } = useEntries()
  const pairs = catalog.fieldsOf(type).map((field) => {
    const value = field.shown && values[field.key]
    if (!value) return [field.label, ''] as const
    return [
      field.label,
      field.kind === 'reference' ? namesOf([value]) : showValue(field, value, work.language),
    ] as const
  })
  return <Pairs pairs={pairs} />
}

/** Takes back memory of any kind. */
export const retract = (workId: string, id: string): void =>
  act(() => call('memory.setRetracted', { workId, id, retracted: true }))
