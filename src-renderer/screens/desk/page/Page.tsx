import '../../../editor/prose.css'
import './page.css'
import { Lock } from 'lucide-react'
import { useCallback, useEffect, useMemo, type MouseEvent } from 'react'
import { useTranslation } from 'react-i18next'
import { act } from '../../../app/actions'
import { usePreferences } from '../../../app/appearance'
import { lazily } from '../../../app/lazily'
import { useNavigation } from '../../../app/navigation'
import type { Highlight } from '../../../editor/highlights'
import { Button } from '../../../ui/Button'
import { Segments } from '../../../ui/Segments'
import { setPublished } from '../binder/actions'
import { showPanel, useChapter, useLayout, type OpenChapter } from '../desk-state'
import { highlightsOfFindings, useFindings } from '../panel/review-findings'
import { ActionBar } from './ActionBar'
import { DraftText } from './DraftText'
import { Heading } from './Heading'
import { styleOf } from './look'
import { overlays } from './overlays'
import { PageTools } from './PageTools'

const ChapterOrigins = lazily(() => import('../../origins/ChapterOrigins'), 'ChapterOrigins')

function highlightsOf(report: OpenChapter['report'], threads: OpenChapter['threads'], position: number): Highlight[] {
  const highlights: Highlight[] = []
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

function LockedNote() {
  const { t } = useTranslation()
  const { workId, chapterId } = useChapter().ref
  return (
    <p className="row locked-note">
      <Lock size={13} />
      <span className="spacer">{t('serial.locked')}</span>
      <Button onClick={() => act(() => setPublished(workId, [chapterId], 'unlocked'))}>{t('serial.unlockOne')}</Button>
    </p>
  )
}

export function Page() {
  const preferences = usePreferences()
  const tinted = useLayout((layout) => layout.tinted)
  const { work, chapter, manuscript, draft, report, threads, show } = useChapter()
  const mount = useCallback((place: HTMLElement | null) => place?.append(manuscript.editor.view.dom), [manuscript])
  const reveal = useNavigation((navigation) => navigation.reveal)
  useEffect(() => {
    if (reveal === null) return
    if (draft) return show('text')
    manuscript.select(reveal)
    useNavigation.setState({ reveal: null })
  }, [reveal, draft, manuscript, show])
  const findings = useFindings()
  const highlights = useMemo(
    () => [...highlightsOfFindings(findings), ...highlightsOf(report, threads, chapter.position)],
    [findings, report, threads, chapter.position],
  )
  useEffect(() => {
    if (!draft) manuscript.highlight(highlights)
  }, [manuscript, highlights, draft])

  return (
    <main className="page" style={styleOf(preferences)}>
      <div className="page-scroller">
        <div className={preferences.typewriter ? 'sheet typewriter' : 'sheet'}>
          <Heading />
          <Takes />
          {chapter.status === 'published' && <LockedNote />}
          {tinted && !draft && <ChapterOrigins />}
          <div lang={work.language} className={tinted ? 'tinted' : undefined} onClick={showCardOf}>
            {draft && <DraftText key={draft.id} draft={draft} highlights={highlights} />}
            <div ref={mount} hidden={Boolean(draft)} />
          </div>
          {overlays.map((Overlay, at) => (
            <Overlay key={at} />
          ))}
        </div>
      </div>
      <ActionBar />
      <PageTools />
    </main>
  )
}
