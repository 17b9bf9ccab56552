import { Camera } from 'lucide-react'
import { useState } from 'react'
import type { Version } from '@shared/contract/chapters'
import type { Candidate } from '@shared/contract/drafts'
import { fieldPart, type Removed } from '@shared/contract/history'
import { groupBy } from '@shared/group-by'
import { clip } from '@shared/prose/text'
import { act } from '../../../app/actions'
import { useRead } from '../../../app/queries'
import { formatLength, formatTime, useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { Dialog } from '../../../ui/Dialog'
import { Empty } from '../../../ui/Empty'
import { Paged } from '../../../ui/Paged'
import { SearchBox } from '../../../ui/SearchBox'
import { dotted } from '../../../ui/words'
import { draftName, lengthOfText } from '../../chapter/draft-words'
import { useChapter } from '../../chapter/open-chapter'
import { HistorySearch } from './HistorySearch'
import { PastRewordings } from './PastRewordings'
import { RemovedFold } from './Removed'
import { askForName } from './Snapshot'
import { UndoAccept } from './UndoAccept'
import { VersionDialog } from './VersionDialog'

interface EntryProps {
  name: string
  about: string
  at: string
  /** The passages that were removed after this version. */
  lost?: Removed[]
  onClick: () => void
}

function Entry({ name, about, at, lost, onClick }: EntryProps) {
  const { t } = useTranslation()
  return (
    <button className="entry" onClick={onClick}>
      <span>{name}</span>
      <small className="muted">{formatTime(at)}</small>
      <small className="muted">{about}</small>
      {lost && (
        <small className="lost one-line">
          {t('removed.after')}
          <del>{clip(lost.map(({ text }) => text).join(' … '), 120)}</del>
        </small>
      )}
    </button>
  )
}

function OfChapter() {
  const { t } = useTranslation()
  const { ref, work, chapter, drafts } = useChapter()
  const { data: versions } = useRead('versions.list', ref)
  const { data: removed = [] } = useRead('history.removed', { ...ref, parts: ['text'] })
  const lostBy = groupBy(removed, ({ versionId }) => versionId)
  const [versionId, setVersionId] = useState<string>()
  const [draft, setDraft] = useState<Candidate>()
  const decided = drafts.filter(({ undecided, text }) => !undecided && text).reverse()
  if (!versions) return null
  const snapshot = (
    <Button icon={Camera} onClick={() => askForName('now')}>
      {t('history.snapshot')}
    </Button>
  )
  if (versions.length + decided.length === 0)
    return (
      <Empty title={t('history.empty')} action={chapter.status !== 'planned' && snapshot}>
        {t('history.emptyHint')}
      </Empty>
    )

  function aboutVersion({ length, generatedLength }: Version): string {
    const share =
      generatedLength > 0 && t('history.generated', { percent: Math.ceil((generatedLength / length) * 100) })
    return dotted(formatLength(length, work.language), share)
  }
  const aboutDraft = ({ text, state, model }: Candidate) =>
    dotted(lengthOfText(text, work.language), t(`draft.state.${state}`, state), model)

  const listing = (title: string, listed: Version[]) =>
    listed.length > 0 && (
      <>
        <h2>{title}</h2>
        <div className="card listing">
          <Paged items={listed}>
            {(each) => (
              <Entry
                key={each.id}
                name={each.name ?? t(`history.reason.${each.reason}`)}
                about={aboutVersion(each)}
                at={each.createdAt}
                lost={lostBy.get(each.id)}
                onClick={() => act(() => setVersionId(each.id))}
              />
            )}
          </Paged>
        </div>
      </>
    )
  const opened = versions.findIndex(({ id }) => id === versionId)
  const version = versions[opened]

  return (
    <>
      <div className="row wrap">
        {snapshot}
        <UndoAccept />
      </div>
      {listing(
        t('history.snapshots'),
        versions.filter(({ name }) => name),
      )}
      {listing(
        t('history.versions'),
        versions.filter(({ name }) => !name),
      )}
      {decided.length > 0 && (
        <>
          <h2>{t('history.drafts')}</h2>
          <div className="card listing">
            {decided.map((each) => (
              <Entry
                key={each.id}
                name={draftName(drafts, each.id)}
                about={aboutDraft(each)}
                at={each.createdAt}
                onClick={() => setDraft(each)}
              />
            ))}
          </div>
        </>
      )}
      <PastRewordings />
      {version && (
        <VersionDialog
          version={version}
          previous={versions[opened + 1]}
          lost={lostBy.get(version.id) ?? []}
          onClose={() => setVersionId(undefined)}
        />
      )}
      {draft && (
        <Dialog
          wide
          title={draftName(drafts, draft.id)}
          onClose={() => setDraft(undefined)}
          submit={{ label: t('desk.copy'), run: () => navigator.clipboard.writeText(draft.text) }}
        >
          <p className="verbatim reading story" tabIndex={0}>
            {draft.text}
          </p>
        </Dialog>
      )}
    </>
  )
}

export function HistoryTab() {
  const { t } = useTranslation()
  const { ref } = useChapter()
  const [words, setWords] = useState('')
  return (
    <>
      <SearchBox label={t('removed.search')} value={words} onChange={setWords} />
      {words.trim() ? (
        <HistorySearch words={words.trim()} />
      ) : (
        <>
          <RemovedFold title={t('removed.ofChapter')} of={{ ...ref, parts: fieldPart.options }} />
          <RemovedFold title={t('removed.ofWork')} of={{ workId: ref.workId }} />
          <OfChapter />
        </>
      )}
    </>
  )
}
