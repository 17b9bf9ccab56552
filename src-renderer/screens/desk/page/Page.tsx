import '../../../editor/prose.css'
import './page.css'
import { EditorContent } from '@tiptap/react'
import { useEffect, useMemo, type MouseEvent } from 'react'
import { useTranslation } from 'react-i18next'
import { useNavigation } from '../../../app/navigation'
import type { Highlight } from '../../../editor/highlights'
import { Segments } from '../../../ui/Segments'
import { showPanel, useChapter, type OpenChapter } from '../desk-state'
import { ActionBar } from './ActionBar'
import { DraftText } from './DraftText'
import { Heading } from './Heading'
import { overlays } from './overlays'

function highlightsOf(report: OpenChapter['report'], threads: OpenChapter['threads'], position: number): Highlight[] {
  const highlights: Highlight[] = []
  for (const { id, quote, state, blocking } of report?.findings ?? []) {
    if (state === 'open') highlights.push({ id, quote, kind: blocking ? 'conflict' : 'note' })
  }
  for (const { id, quote, change, state } of report?.proposals ?? []) {
    const ofThread = change.kind === 'thread' || change.kind === 'step'
    if (ofThread && quote && state === 'pending') highlights.push({ id, quote, kind: 'thread' })
  }
  for (const { id, planted, steps, ...thread } of threads) {
    for (const { at, quote } of [{ at: planted, quote: thread.quote }, ...steps]) {
      if (quote && at?.position === position) highlights.push({ id, quote, kind: 'thread' })
    }
  }
  return highlights
}

function showCardOf({ target }: MouseEvent): void {
  const card = (target as HTMLElement).closest<HTMLElement>('[data-card]')?.dataset.card
  if (card) showPanel('review', card)
}

/** Switches the page between the chapter's own text and its undecided drafts. */
function Takes() {
  const { t } = useTranslation()
  const { drafts, draft, show } = useChapter()
  const takes = drafts.flatMap(({ id, undecided }, at) =>
    undecided ? [[id, t('draft.name', { number: at + 1 })] as const] : [],
  )
  return (
    takes.length > 0 && (
      <Segments
        label={t('desk.takes')}
        value={draft?.id ?? 'text'}
        options={[['text', t('desk.text')], ...takes]}
        onChange={show}
      />
    )
  )
}

export function Page() {
  const { work, chapter, manuscript, draft, report, threads, show } = useChapter()
  const reveal = useNavigation((navigation) => navigation.reveal)
  useEffect(() => {
    if (reveal === null) return
    if (draft) return show('text')
    manuscript.select(reveal)
    useNavigation.setState({ reveal: null })
  }, [reveal, draft, manuscript, show])
  const highlights = useMemo(() => highlightsOf(report, threads, chapter.position), [report, threads, chapter.position])
  useEffect(() => {
    if (!draft) manuscript.highlight(highlights)
  }, [manuscript, highlights, draft])

  return (
    <main className="page">
      <div className="page-scroller">
        <div className="sheet">
          <Heading />
          <Takes />
          <div lang={work.language} onClick={showCardOf}>
            {draft && <DraftText key={draft.id} draft={draft} highlights={highlights} />}
            <EditorContent editor={manuscript.editor} hidden={Boolean(draft)} />
          </div>
          {overlays.map((Overlay, at) => (
            <Overlay key={at} />
          ))}
        </div>
      </div>
      <ActionBar />
    </main>
  )
}
