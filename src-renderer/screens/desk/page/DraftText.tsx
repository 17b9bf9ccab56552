import { useLayoutEffect, useRef, type ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Candidate } from '@shared/contract/drafts'
import { isSceneBreak, linesOf } from '@shared/prose/document'
import type { Highlight } from '../../../editor/highlights'
import { describeFailure } from '../../../i18n'
import { useDraftText } from './streams'

function marked(line: string, highlights: readonly Highlight[]): ReactNode {
  const highlight = highlights.find(({ quote }) => line.includes(quote))
  if (!highlight) return line
  const { id, kind, quote } = highlight
  const from = line.indexOf(quote)
  return (
    <>
      {marked(line.slice(0, from), highlights)}
      <mark className={`highlight ${kind}`} data-card={id}>
        {quote}
      </mark>
      {marked(line.slice(from + quote.length), highlights)}
    </>
  )
}

/** How near the end the author must be for the page to follow a stream. */
const followWithin = 160

/** A draft as the model wrote it. It is read here, and edited only after it is taken into the chapter. */
export function DraftText({ draft, highlights }: { draft: Candidate; highlights: readonly Highlight[] }) {
  const { t } = useTranslation()
  const text = useDraftText(draft)
  const streaming = draft.state === 'streaming'
  const body = useRef<HTMLDivElement>(null)
  const lastHeight = useRef(0)

  useLayoutEffect(() => {
    const scroller = body.current?.closest('.page-scroller')
    if (!scroller || !streaming) return
    if (lastHeight.current - scroller.scrollTop - scroller.clientHeight < followWithin)
      scroller.scrollTop = scroller.scrollHeight
    lastHeight.current = scroller.scrollHeight
  }, [text, streaming])

  return (
    <>
      <div
        ref={body}
        className={streaming ? 'prose streaming' : 'prose'}
        role="document"
        aria-label={t('draft.text')}
        aria-busy={streaming}
      >
        {linesOf(text).map((line, at) =>
          isSceneBreak(line) ? <hr key={at} /> : <p key={at}>{marked(line, highlights)}</p>,
        )}
        {streaming && !text && <p className="muted">{t('draft.waiting')}</p>}
      </div>
      {draft.state === 'incomplete' && draft.failure && (
        <p role="alert" className="broke-off">
          <strong>{t(text ? 'draft.brokeOff' : 'draft.neverBegan')}</strong> {describeFailure(draft.failure)}
        </p>
      )}
    </>
  )
}
