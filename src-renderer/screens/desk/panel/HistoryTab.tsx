import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Version } from '@shared/contract/chapters'
import type { Candidate } from '@shared/contract/drafts'
import { countLength } from '@shared/prose/text'
import { call } from '../../../app/bridge'
import { useRead } from '../../../app/queries'
import { saveAll } from '../../../app/saving'
import { formatLength, formatTime } from '../../../i18n'
import { Dialog } from '../../../ui/Dialog'
import { Empty } from '../../../ui/Empty'
import { useChapter } from '../desk-state'
import { UndoAccept } from './UndoAccept'

function VersionDialog({ version, onClose }: { version: Version; onClose: () => void }) {
  const { t } = useTranslation()
  const { ref, show } = useChapter()
  const target = { ...ref, versionId: version.id }
  const { data: text } = useRead('versions.text', target)
  async function run(): Promise<void> {
    await saveAll()
    await call('versions.restore', target)
    show('text')
  }
  return (
    <Dialog
      wide
      title={`${t(`history.reason.${version.reason}`)} · ${formatTime(version.createdAt)}`}
      onClose={onClose}
      submit={{ label: t('history.restore'), run }}
    >
      <p className="verbatim reading story" tabIndex={0}>
        {text}
      </p>
      <p className="muted">{t('history.restoreHint')}</p>
    </Dialog>
  )
}

function Entry({ name, about, at, onClick }: { name: string; about: string; at: string; onClick: () => void }) {
  return (
    <button className="entry" onClick={onClick}>
      <span>{name}</span>
      <small className="muted">{formatTime(at)}</small>
      <small className="muted">{about}</small>
    </button>
  )
}

export function HistoryTab() {
  const { t } = useTranslation()
  const { ref, work, drafts } = useChapter()
  const { data: versions } = useRead('versions.list', ref)
  const [version, setVersion] = useState<Version>()
  const [draft, setDraft] = useState<Candidate>()
  const nameOf = (each: Candidate) => t('draft.name', { number: drafts.findIndex(({ id }) => id === each.id) + 1 })
  const decided = drafts.filter(({ undecided, text }) => !undecided && text).reverse()
  if (!versions) return null
  if (versions.length + decided.length === 0) return <Empty title={t('history.empty')}>{t('history.emptyHint')}</Empty>

  function aboutVersion({ length, generatedLength }: Version): string {
    const share =
      generatedLength > 0 && t('history.generated', { percent: Math.ceil((generatedLength / length) * 100) })
    return [formatLength(length, work.language), share].filter(Boolean).join(' · ')
  }
  const aboutDraft = ({ text, state, model }: Candidate) =>
    [formatLength(countLength(text, work.language), work.language), t(`draft.state.${state}`, state), model].join(' · ')

  return (
    <>
      <UndoAccept />
      {versions.length > 0 && (
        <>
          <h2>{t('history.versions')}</h2>
          <div className="card listing">
            {versions.map((each) => (
              <Entry
                key={each.id}
                name={t(`history.reason.${each.reason}`)}
                about={aboutVersion(each)}
                at={each.createdAt}
                onClick={() => setVersion(each)}
              />
            ))}
          </div>
        </>
      )}
      {decided.length > 0 && (
        <>
          <h2>{t('history.drafts')}</h2>
          <div className="card listing">
            {decided.map((each) => (
              <Entry
                key={each.id}
                name={nameOf(each)}
                about={aboutDraft(each)}
                at={each.createdAt}
                onClick={() => setDraft(each)}
              />
            ))}
          </div>
        </>
      )}
      {version && <VersionDialog version={version} onClose={() => setVersion(undefined)} />}
      {draft && (
        <Dialog
          wide
          title={nameOf(draft)}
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
