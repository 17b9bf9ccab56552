import { use, useEffect, useState } from 'react'
import type { ChapterText } from '@shared/contract/chapters'
import type { Candidate } from '@shared/contract/drafts'
import { toFailure } from '@shared/errors'
import { isBlocker } from '@shared/health'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { lazily } from '../../app/lazily'
import { OpenWorkContext } from '../../app/open-work'
import { readAgain, readAhead, useRead } from '../../app/queries'
import { Manuscript } from '../../editor/manuscript'
import { describeFailure, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Empty } from '../../ui/Empty'
import { OpenChapterContext, useLayout, type BesideView, type OpenChapter } from '../chapter/open-chapter'
import { useHasModel } from '../models/needs-model'
import { Page } from './page/Page'
import { SidePanel } from './panel/SidePanel'

type Props = Pick<OpenChapter, 'work' | 'chapters' | 'chapter'>

const Beside = lazily<'Beside', { view: BesideView }>(() => import('./beside/Beside'), 'Beside')

const noThreads: OpenChapter['threads'] = []

/** The chapter list's marks do not follow typing, so they are told when an edit mends a blocker or brings it back. */
function useBlockedMark(report: OpenChapter['report']): void {
  const rejected = report?.state === 'rejected'
  const blocked = report?.findings.some(isBlocker)
  useEffect(() => {
    if (rejected) readAgain('serial.attention')
  }, [rejected, blocked])
}

function Loaded({ text, drafts, ...props }: Props & { text: ChapterText; drafts: Candidate[] }) {
  const ref = { workId: props.work.id, chapterId: props.chapter.id }
  const [manuscript] = useState(() => new Manuscript(ref, text))
  useEffect(() => manuscript.receive(text), [manuscript, text])
  useEffect(() => () => manuscript.close(), [manuscript])

  const [choice, show] = useState<string | null>(null)
  const undecided = drafts.filter((each) => each.undecided)
  const draft = choice === 'text' ? undefined : (undecided.find(({ id }) => id === choice) ?? undecided.at(-1))
  const subject = { ...ref, candidateId: draft?.id }
  const report = useRead('review.get', subject).data
  useBlockedMark(report)
  const threads = useRead('threads.board', { workId: ref.workId, asOf: ref.chapterId }).data ?? noThreads
  const hasModel = useHasModel()
  const panelOpen = useLayout((layout) => layout.panelOpen)

  const beside = useLayout((layout) => !layout.focused && layout.beside)

  async function take(mode: 'replace' | 'append'): Promise<void> {
    if (!draft) return
    await call('drafts.take', { ...ref, candidateId: draft.id, mode })
    manuscript.receive(await call('chapters.text', ref))
    show('text')
  }

  return (
    <OpenChapterContext
      value={{ ...props, ref, manuscript, drafts, draft, show, take, subject, report, threads, hasModel }}
    >
      <Page />
      {beside && <Beside view={beside} />}
      {panelOpen && <SidePanel />}
    </OpenChapterContext>
  )
}

/** What the page and the Review tab will read. Asked for with the text, it lets them be drawn once and not three times. */
function readAheadFor(ref: OpenChapter['ref']): void {
  for (const method of ['review.live', 'review.get', 'plans.get', 'briefs.get', 'bible.names'] as const)
    readAhead(method, ref)
  readAhead('threads.board', { workId: ref.workId, asOf: ref.chapterId })
  readAhead('style.drift', ref)
  readAhead('review.history', ref)
}

/** Reads a chapter's text and drafts, and provides them through `useChapter` to the page and the side panel. */
export function ChapterView({ chapter, ...ref }: OpenChapter['ref'] & { chapter: OpenChapter['chapter'] | undefined }) {
  const open = use(OpenWorkContext)
  // `gcTime: 0`, since an editor must never start from a cached copy of its text.
  const reads = [
    useRead('chapters.text', ref, { gcTime: 0 }),
    useRead('candidates.list', { ...ref, source: 'model' }, { gcTime: 0 }),
  ] as const
  const [{ data: text }, { data: drafts }] = reads
  if (!text) readAheadFor(ref)
  const error = reads.find((read) => read.error)?.error
  const { t } = useTranslation()
  const panelOpen = useLayout((layout) => layout.panelOpen)
  if (!open || !chapter) return null
  if (text && drafts)
    return <Loaded work={open.work} chapters={open.chapters} chapter={chapter} text={text} drafts={drafts} />
  return (
    <>
      <div className="page">
        {error && (
          <Empty
            title={t('app.cannotOpen')}
            action={
              <Button onClick={() => act(() => Promise.all(reads.map(({ refetch }) => refetch())))}>
                {t('app.retry')}
              </Button>
            }
          >
            {describeFailure(toFailure(error))}
          </Empty>
        )}
      </div>
      {panelOpen && <div className="panel" />}
    </>
  )
}
