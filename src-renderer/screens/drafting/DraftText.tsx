import { ScissorsLineDashed } from 'lucide-react'
import { useLayoutEffect, useRef, type ReactNode } from 'react'
import type { Candidate } from '@shared/contract/drafts'
import { isSceneBreak, linesOf } from '@shared/prose/document'
import type { Highlight } from '../../editor/highlights'
import { useTranslation } from '../../i18n'
import { IconButton } from '../../ui/Button'
import { useChapter } from '../chapter/open-chapter'
import { Compare } from './Compare'
import { DraftFoot } from './DraftFoot'
import { useDraftingForms } from './drafting-state'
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

interface Props {
  draft: Candidate
  highlights: readonly Highlight[]
}

function Paragraphs({ draft, highlights }: Props) {
  const { t } = useTranslation()
  const text = useDraftText(draft)
  const streaming = draft.state === 'streaming'
  const body = useRef<HTMLDivElement>(null)
  const lastHeight = useRef(0)
  const kept = useDraftingForms(({ noteTarget }) =>
    noteTarget?.draftId === draft.id && noteTarget.for === 'redraft' ? noteTarget.keep : 0,
  )
  const steerable = !streaming && draft.state !== 'checking'
  const lines = linesOf(text)

  useLayoutEffect(() => {
    const scroller = body.current?.closest('.page-scroller')
    if (!scroller || !streaming) return
    if (lastHeight.current - scroller.scrollTop - scroller.clientHeight < followWithin)
      scroller.scrollTop = scroller.scrollHeight
    lastHeight.current = scroller.scrollHeight
  }, [text, streaming])

  const paragraph = (line: string, at: number) => (
    <p key={at} className={kept > 0 && at >= kept ? 'keepable dropped' : 'keepable'}>
      {marked(line, highlights)}
      {steerable && at < lines.length - 1 && (
        <IconButton
          icon={ScissorsLineDashed}
          label={t('drafting.keepHere')}
          onClick={() => useDraftingForms.setState({ noteTarget: { draftId: draft.id, for: 'redraft', keep: at + 1 } })}
        />
      )}
    </p>
  )
  return (
    <div
      ref={body}
      className={streaming ? 'prose streaming' : 'prose'}
      role="document"
      aria-label={t('draft.text')}
      aria-busy={streaming}
    >
      {lines.map((line, at) => (isSceneBreak(line) ? <hr key={at} /> : paragraph(line, at)))}
      {streaming && !text && <p className="muted">{t('draft.waiting')}</p>}
    </div>
  )
}

/** A draft as the model wrote it. It is read here, and edited only after it is taken into the chapter. */
export function DraftText(props: Props) {
  const { ref, drafts } = useChapter()
  const comparing = useDraftingForms((forms) => forms.comparingIn === ref.chapterId)
  const takes = drafts.filter(({ undecided }) => undecided)
  if (comparing && takes.length > 1) return <Compare takes={takes} shownId={props.draft.id} />
  return (
    <>
      <Paragraphs {...props} />
      <DraftFoot draft={props.draft} />
    </>
  )
}
