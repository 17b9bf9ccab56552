import { ArrowRight, Copy, Send, Sparkles, WandSparkles } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { chapterHeading } from '@shared/prose/headings'
import { act, useAction } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { goTo } from '../../../app/navigation'
import { Button, IconButton } from '../../../ui/Button'
import { addChapter, setPublished } from '../binder/actions'
import { useChapter } from '../desk-state'
import { Length } from '../Length'
import { useOpenHelp } from '../steering/CaretHelp'
import { DraftMenu } from '../steering/DraftMenu'
import { useWithModel } from '../steering/needs-model'
import { NoteForm } from '../steering/NoteForm'
import { useDrafting, useSteering } from '../steering/state'
import { CheckAndAccept, Verdict } from './CheckAndAccept'
import { useQuote } from './Costs'
import { DraftActions } from './DraftActions'

function TextActions() {
  const { t } = useTranslation()
  const { work, chapters, chapter, ref, report, drafts } = useChapter()
  const { write } = useDrafting()
  const withModel = useWithModel()
  const openHelp = useOpenHelp()
  const [turning, run] = useAction()
  const [copied, setCopied] = useState(false)
  const empty = chapter.status === 'planned'
  const accepted = chapter.status === 'accepted' || chapter.status === 'published'
  const finished =
    accepted && (chapter.status === 'published' || !report || (report.state === 'accepted' && !report.outdated))
  const drafting = drafts.some(({ state }) => state === 'streaming')

  const [pointing, setPointing] = useState(false)
  const quote = useQuote(empty || pointing)

  async function copy(): Promise<void> {
    const { plain } = await call('chapters.text', ref)
    await navigator.clipboard.writeText(`${chapterHeading(work, chapter)}\n\n${plain}`)
    setCopied(true)
    setTimeout(() => setCopied(false), 2000)
  }
  async function turnPage(): Promise<void> {
    const next = chapters[chapter.position]
    if (next) goTo({ workId: work.id, chapterId: next.id })
    else await addChapter(work.id)
  }

  return (
    <>
      <div className="summary">
        <strong>{t(accepted && !finished ? 'desk.changedSince' : `desk.status.${chapter.status}`)}</strong>
        <span className="muted one-line" title={quote?.detail}>
          {empty ? (quote?.price ?? t('desk.emptyHint')) : <Length chapter={chapter} />}
          <Verdict />
        </span>
      </div>
      <div className="row wrap">
        {!drafting && chapter.status !== 'published' && <DraftMenu />}
        {!empty && chapter.status !== 'published' && (
          <IconButton icon={WandSparkles} label={t('caret.open')} onClick={openHelp} />
        )}
        {report?.state !== 'checking' && chapter.status !== 'published' && (
          <Button
            kind={empty ? 'primary' : 'quiet'}
            icon={Sparkles}
            disabled={drafting}
            aria-label={finished ? t('draft.writeAnother') : undefined}
            title={[finished && t('draft.writeAnother'), quote?.price, quote?.detail].filter(Boolean).join('\n')}
            onPointerEnter={() => setPointing(true)}
            onPointerLeave={() => setPointing(false)}
            onClick={quote ? () => write() : withModel(() => write())}
          >
            {!finished && t(empty ? 'draft.write' : 'draft.writeAnother')}
          </Button>
        )}
        {!empty && (
          <Button kind={finished ? 'plain' : 'quiet'} icon={Copy} onClick={() => act(copy)}>
            {t(copied ? 'desk.copied' : 'desk.copy')}
          </Button>
        )}
        {finished && chapter.status === 'accepted' && (
          <IconButton
            icon={Send}
            label={t('serial.publishOne')}
            onClick={() => act(() => setPublished(work.id, [chapter.id], 'published'))}
          />
        )}
        {!empty && <CheckAndAccept canAccept={!finished} />}
        {finished && (
          <Button kind="primary" icon={ArrowRight} disabled={turning} onClick={() => run(turnPage)}>
            {t('desk.next')}
          </Button>
        )}
      </div>
    </>
  )
}

export function ActionBar() {
  const { t } = useTranslation()
  const { ref, draft } = useChapter()
  const noting = useSteering((steering) => steering.noting)
  const isOpen = noting?.for === 'chapter' ? noting.chapterId === ref.chapterId : noting?.draftId === draft?.id
  return (
    <section className="action-bar" aria-label={t('desk.actions')}>
      {noting && isOpen ? (
        <NoteForm noting={noting} />
      ) : draft ? (
        <DraftActions key={draft.id} draft={draft} />
      ) : (
        <TextActions />
      )}
    </section>
  )
}
