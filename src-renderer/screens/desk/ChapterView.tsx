import { use, useEffect, useState } from 'react'
import type { ChapterText } from '@shared/contract/chapters'
import type { Candidate } from '@shared/contract/drafts'
import { call } from '../../app/bridge'
import { OpenWorkContext } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { Manuscript } from '../../editor/manuscript'
import { OpenChapterContext, useLayout, type OpenChapter } from '../chapter/open-chapter'
import { useHasModel } from '../models/needs-model'
import { Page } from './page/Page'
import { SidePanel } from './panel/SidePanel'

type Props = Pick<OpenChapter, 'work' | 'chapters' | 'chapter'>

const noThreads: OpenChapter['threads'] = []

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
  const threads = useRead('threads.board', { workId: ref.workId, asOf: ref.chapterId }).data ?? noThreads
  const hasModel = useHasModel()
  const panelOpen = useLayout((layout) => layout.panelOpen)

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
      {panelOpen && <SidePanel />}
    </OpenChapterContext>
  )
}

/** Reads a chapter's text and drafts, and provides them through `useChapter` to the page and the side panel. */
export function ChapterView({ chapter, ...ref }: OpenChapter['ref'] & { chapter: OpenChapter['chapter'] | undefined }) {
  const open = use(OpenWorkContext)
  // `gcTime: 0`, since an editor must never start from a cached copy of its text.
  const { data: text } = useRead('chapters.text', ref, { gcTime: 0 })
  const { data: drafts } = useRead('candidates.list', { ...ref, source: 'model' }, { gcTime: 0 })
  const panelOpen = useLayout((layout) => layout.panelOpen)
  if (!open || !chapter) return null
  if (text && drafts)
    return <Loaded work={open.work} chapters={open.chapters} chapter={chapter} text={text} drafts={drafts} />
  return (
    <>
      <div className="page" />
      {panelOpen && <div className="panel" />}
    </>
  )
}
