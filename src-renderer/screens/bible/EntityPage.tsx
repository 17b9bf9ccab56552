import { Plus, X } from 'lucide-react'
import { useState } from 'react'
import type { Profile } from '@shared/contract/bible'
import { useNavigation } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Bars } from '../../ui/Bars'
import { Button, IconButton } from '../../ui/Button'
import { Empty } from '../../ui/Empty'
import { Menu } from '../../ui/Menu'
import { keepingPrevious, useAsOf } from '../memory/as-of'
import { AliasDialog, EntityDialog, MergeDialog } from '../memory/EntityDialogs'
import { ChapterLink, retract } from '../memory/Stamp'
import { Counters } from './Counters'
import { Fields, useSubject } from './Fields'
import { RelationList } from './Relations'
import { RenameDialog } from './RenameDialog'

const mostBars = 150

/** Where an entity appears across the book. Each bar leads to the chapter where it is named most in that stretch. */
function Appearances({ entry, appearances }: Profile) {
  const { t } = useTranslation()
  const { chapters, nameAt, jumpTo } = useWork()
  const [first, last] = [appearances[0], appearances.at(-1)]
  if (!first || !last) return <p className="muted">{t('bible.neverSeen')}</p>
  const span = Math.ceil(chapters.length / mostBars)
  const peaks = Array.from({ length: Math.ceil(chapters.length / span) }, (_, at) => ({
    position: at * span + 1,
    count: 0,
  }))
  for (const each of appearances) {
    const at = Math.floor((each.position - 1) / span)
    if (each.count > (peaks[at]?.count ?? 0)) peaks[at] = each
  }
  const bars = peaks.map(({ position, count }) => ({
    words: t('bible.namedTimes', { chapter: nameAt(position), count }),
    value: count || null,
    onChoose: () => jumpTo(position, count > 0 ? entry.name : null),
  }))
  return (
    <div className="card">
      <Bars bars={bars} height={40} />
      <div className="row muted small">
        <span className="spacer">{t('bible.seenIn', { count: appearances.length })}</span>
        {t('bible.firstSeen')} <ChapterLink position={first.position} quote={entry.name} />
        {t('bible.lastSeen')} <ChapterLink position={last.position} quote={entry.name} />
      </div>
    </div>
  )
}

const dialogs = { edit: EntityDialog, alias: AliasDialog, rename: RenameDialog, merge: MergeDialog }

export function EntityPage({ entityId }: { entityId: string }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { input } = useAsOf()
  const { data: profile } = useRead('bible.profile', { ...input, entityId }, keepingPrevious)
  // The fields' read starts now, and not only once the profile is drawn.
  useSubject(entityId)
  const [dialog, setDialog] = useState<keyof typeof dialogs>()
  if (profile === null) return <Empty title={t('bible.notYet')}>{t('bible.notYetHint')}</Empty>
  if (!profile) return null
  const { entry, names } = profile
  const OpenDialog = dialog && dialogs[dialog]

  function remove(): void {
    retract(workId, entry.id)
    useNavigation.setState({ entityId: null })
  }

  return (
    <div className="view-column">
      <header className="row entity-head">
        <h2>{entry.name}</h2>
        <small className="tag">{entry.typeLabel}</small>
        {entry.role && <small className="tag">{t(`bible.roles.${entry.role}`, entry.role)}</small>}
        <span className="spacer" />
        <Button onClick={() => setDialog('edit')}>{t('app.edit')}</Button>
        <Menu
          label={t('bible.moreActions')}
          items={[
            [t('bible.rename'), () => setDialog('rename')],
            [t('bible.merge'), () => setDialog('merge')],
            [t('bible.remove'), remove],
          ]}
        />
      </header>
      <div className="row wrap">
        {names.map(({ id, name, position, merged }) => (
          <span key={id} className="chip row">
            {name}
            {position > 0 && <ChapterLink position={position} quote={name} />}
            <IconButton
              icon={X}
              label={t(merged ? 'bible.unmerge' : 'bible.removeAlias')}
              onClick={() => retract(workId, id)}
            />
          </span>
        ))}
        <Button kind="quiet" icon={Plus} onClick={() => setDialog('alias')}>
          {t('bible.addAlias')}
        </Button>
      </div>
      <Appearances {...profile} />
      <Counters entry={entry} />
      <Fields subject={entry.id} type={entry.type} />
      <RelationList of={entry} />
      {OpenDialog && <OpenDialog entry={entry} onClose={() => setDialog(undefined)} />}
    </div>
  )
}
