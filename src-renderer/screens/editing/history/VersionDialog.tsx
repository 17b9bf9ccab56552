import { useState } from 'react'
import type { Version } from '@shared/contract/chapters'
import type { Removed } from '@shared/contract/history'
import { fullText } from '@shared/prose/document'
import { call } from '../../../app/bridge'
import { useRead } from '../../../app/queries'
import { saveAll } from '../../../app/saving'
import { formatTime, useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { Changes } from '../../../ui/Changes'
import { Dialog } from '../../../ui/Dialog'
import { Segments } from '../../../ui/Segments'
import { useChapter } from '../../chapter/open-chapter'
import { RemovedList } from './Removed'
import { askForName } from './Snapshot'

const ways = ['removed', 'since', 'made', 'whole'] as const

export function VersionDialog({
  version,
  previous,
  lost,
  onClose,
}: {
  version: Version
  previous?: Version
  /** The passages that were removed after this version, and have not been put back. */
  lost: Removed[]
  onClose: () => void
}) {
  const { t } = useTranslation()
  const { ref, show, manuscript } = useChapter()
  const [chosen, setWay] = useState<(typeof ways)[number]>(version.name ? 'since' : 'removed')
  const offered = ways.filter((each) => (each === 'made' ? previous : each !== 'removed' || lost.length > 0))
  const way = offered.includes(chosen) ? chosen : 'since'
  const target = { ...ref, versionId: version.id }
  const { data: text } = useRead('versions.text', target)
  const { data: earlier } = useRead(
    'versions.text',
    { ...ref, versionId: previous?.id ?? '' },
    { enabled: way === 'made' },
  )
  const { data: now } = useRead('chapters.text', ref, { gcTime: 0 })
  const [old, edited] = { since: [text, now && fullText(now.doc)], made: [earlier, text], whole: [], removed: [] }[way]
  async function run(): Promise<void> {
    await saveAll()
    await call('versions.restore', target)
    show('text')
  }
  async function putBack(write: () => Promise<unknown>): Promise<void> {
    await manuscript.undoably(write)
    show('text')
    if (lost.length === 1) onClose()
  }
  return (
    <Dialog
      wide
      title={`${version.name ?? t(`history.reason.${version.reason}`)} · ${formatTime(version.createdAt)}`}
      onClose={onClose}
      submit={{ label: t('history.restore'), run }}
    >
      <div className="row">
        <Segments
          label={t('history.way')}
          value={way}
          options={offered.map((each) => [each, t(`history.ways.${each}`)])}
          onChange={setWay}
        />
        <span className="spacer muted">{old !== undefined && old === edited && t('history.same')}</span>
        <Button onClick={() => askForName(version)}>{t('history.name')}</Button>
      </div>
      {way === 'removed' ? (
        <div className="stack passages">
          <RemovedList removed={lost} around={putBack} />
        </div>
      ) : (
        <p className="verbatim reading story" tabIndex={0}>
          {old === undefined || edited === undefined || old === edited ? (
            text
          ) : (
            <Changes old={old} edited={edited} whole={false} />
          )}
        </p>
      )}
      <p className="muted">{t('history.restoreHint')}</p>
    </Dialog>
  )
}
